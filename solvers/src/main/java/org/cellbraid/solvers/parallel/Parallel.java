package org.cellbraid.solvers.parallel;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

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
        if (Thread.currentThread().isInterrupted()) {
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

    public static void forEach(int count, IntConsumer body) {
        Loop loop = new Loop(count, body);
        for (int helper = 1; helper < Math.min(count, CORES); helper++) {
            ForkJoinPool.commonPool().execute(loop);
        }
        loop.run();
        loop.finish();
    }

    private static final class Loop implements Runnable {
        private final int count;
        private final IntConsumer body;
        private final AtomicInteger next = new AtomicInteger();
        private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        private final java.util.concurrent.Semaphore ended = new java.util.concurrent.Semaphore(0);

        Loop(int count, IntConsumer body) {
            this.count = count;
            this.body = body;
        }

        @Override
        public void run() {
            for (int item = next.getAndIncrement(); item < count; item = next.getAndIncrement()) {
                try {
                    if (failure.get() == null) {
                        checkCancelled();
                        body.accept(item);
                    }
                } catch (RuntimeException | Error e) {
                    failure.compareAndSet(null, e);
                }
                ended.release();
            }
        }

        void finish() {
            ended.acquireUninterruptibly(count);
            Throwable thrown = failure.get();
            if (thrown instanceof Error error) {
                throw error;
            }
            if (thrown instanceof RuntimeException exception) {
                throw exception;
            }
        }
    }
}
