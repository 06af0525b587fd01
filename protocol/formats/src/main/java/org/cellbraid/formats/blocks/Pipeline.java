package org.cellbraid.formats.blocks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.cellbraid.solvers.parallel.Parallel;
import org.jspecify.annotations.Nullable;

/**
 * Takes items one at a time, works on them on all cores, and hands the results on in the order of the items. A core
 * holds one item, so memory is bounded, and the failure reported is that of the earliest item.
 */
public final class Pipeline<A, B> {
    @FunctionalInterface
    public interface Items<A> {
        /** Null after the last. */
        @Nullable
        A next() throws IOException;
    }

    @FunctionalInterface
    public interface Work<A, B> {
        B apply(A item) throws IOException;
    }

    @FunctionalInterface
    public interface Sink<B> {
        void accept(B result) throws IOException;
    }

    private final Items<A> items;
    private final Work<A, B> work;
    private final Sink<B> sink;
    private final Object taking = new Object();
    private CompletableFuture<Boolean> lastTurn = CompletableFuture.completedFuture(true);
    private volatile boolean over;

    private Pipeline(Items<A> items, Work<A, B> work, Sink<B> sink) {
        this.items = items;
        this.work = work;
        this.sink = sink;
    }

    /** An {@link IOException} of any step comes out unchecked. */
    public static <A, B> void run(Items<A> items, Work<A, B> work, Sink<B> sink) {
        Pipeline<A, B> pipeline = new Pipeline<>(items, work, sink);
        Parallel.forEach(Parallel.cores(), core -> {
            while (!pipeline.over) {
                pipeline.advance();
            }
        });
    }

    /** The same, for the numbers below a count. */
    public static <B> void run(int count, Work<Integer, B> work, Sink<B> sink) {
        Iterator<Integer> numbers = IntStream.range(0, count).iterator();
        Pipeline.<Integer, B>run(() -> numbers.hasNext() ? numbers.next() : null, work, sink);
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
