package org.cellbraid.formats.blocks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOFunction;
import org.cellbraid.solvers.parallel.Parallel;
import org.jspecify.annotations.Nullable;

/**
 * Takes items one at a time, works on them on all cores, and hands the results on in the order of the items. A core
 * holds one item, so memory is bounded, and the failure reported is that of the earliest item.
 */
public final class InOrder<A, B> {
    @FunctionalInterface
    public interface Items<A> {
        /** Null after the last. */
        @Nullable
        A next() throws IOException;
    }

    private final Items<A> items;
    private final IOFunction<A, B> work;
    private final IOConsumer<B> sink;
    private final Object taking = new Object();
    private CompletableFuture<Boolean> lastTurn = CompletableFuture.completedFuture(true);
    private volatile boolean over;

    private InOrder(Items<A> items, IOFunction<A, B> work, IOConsumer<B> sink) {
        this.items = items;
        this.work = work;
        this.sink = sink;
    }

    /** An {@link IOException} of any step comes out unchecked. */
    public static <A, B> void run(Items<A> items, IOFunction<A, B> work, IOConsumer<B> sink) {
        InOrder<A, B> run = new InOrder<>(items, work, sink);
        Parallel.forEach(Parallel.cores(), core -> {
            while (!run.over) {
                run.advance();
            }
        });
    }

    /** The same, for the numbers below a count. */
    public static <B> void run(int count, IOFunction<Integer, B> work, IOConsumer<B> sink) {
        Iterator<Integer> numbers = IntStream.range(0, count).iterator();
        InOrder.<Integer, B>run(() -> numbers.hasNext() ? numbers.next() : null, work, sink);
    }

    /** A turn completes with whether its item, and all before it, went through. */
    private void advance() {
        Turn turn = new Turn();
        boolean sound = false;
        try {
            A item = turn.take();
            if (item != null) {
                B result = work.apply(item);
                if (turn.await()) {
                    sink.accept(result);
                    sound = true;
                }
            }
        } catch (IOException e) {
            if (turn.await()) {
                throw new UncheckedIOException(e);
            }
        } catch (RuntimeException e) {
            if (turn.await()) {
                throw e;
            }
        } finally {
            if (!sound) {
                over = true;
            }
            turn.own.complete(sound);
        }
    }

    private final class Turn {
        private final CompletableFuture<Boolean> own = new CompletableFuture<>();
        private CompletableFuture<Boolean> previous = own;

        @Nullable
        A take() throws IOException {
            synchronized (taking) {
                previous = lastTurn;
                lastTurn = own;
                Parallel.checkCancelled();
                return over ? null : items.next();
            }
        }

        /** Earlier items are all in the hands of running threads, so the wait ends. */
        boolean await() {
            return previous.join();
        }
    }
}
