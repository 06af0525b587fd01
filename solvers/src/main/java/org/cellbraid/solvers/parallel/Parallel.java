package org.cellbraid.solvers.parallel;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/**
 * Loops that use every core. The caller works too, so a loop advances however busy the pool is, and every loop is a
 * cancellation point: interrupting the caller ends it with a {@link CancellationException}.
 *
 * <p>How work is cut never depends on the number of cores, so results do not either.
 */
public final class Parallel {
    private static final int CORES = Runtime.getRuntime().availableProcessors();

    /** Work on the items from {@code from} up to, and without, {@code to}. */
    @FunctionalInterface
    public interface Range {
        void run(int from, int to);
    }

    private Parallel() {}

    public static int cores() {
        return CORES;
    }

    public static void checkCancelled() {
        if (Loop.isCancelled()) {
            throw new CancellationException("The work was cancelled");
        }
    }

    public static void forRanges(int count, int grain, Range body) {
        forEach(Math.floorDiv(count + grain - 1, grain), i -> body.run(i * grain, Math.min(count, (i + 1) * grain)));
    }

    public static <T> List<T> map(int count, IntFunction<T> body) {
        List<T> results = new ArrayList<>(Collections.nCopies(count, null));
        forEach(count, i -> results.set(i, body.apply(i)));
        return results;
    }

    /** Computes two things side by side, and combines them. */
    public static <A, B, R> R both(Supplier<A> first, Supplier<B> second, BiFunction<A, B, R> combined) {
        AtomicReference<A> one = new AtomicReference<>();
        AtomicReference<B> other = new AtomicReference<>();
        List<Runnable> tasks = List.of(() -> one.set(first.get()), () -> other.set(second.get()));
        forEach(tasks.size(), task -> tasks.get(task).run());
        return combined.apply(requireNonNull(one.get()), requireNonNull(other.get()));
    }

    public static void forEach(int count, IntConsumer body) {
        if (count > 1 && CORES > 1) {
            new Loop(count, body).run();
            return;
        }
        for (int item = 0; item < count; item++) {
            checkCancelled();
            body.accept(item);
        }
    }
}
