package org.cellbraid.actors;

import java.lang.ref.SoftReference;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Runs work that may hang or exhaust the heap on a thread of its own, which is interrupted and left behind if it does.
 *
 * <p>Running out of memory on an actor's thread would end the process. The JVM clears soft references before that, so
 * the loss of a softly held reserve is a warning, and its bytes carry the actors until the work has stopped.
 */
public final class Watchdog implements AutoCloseable {
    private static final Duration LOOK_EVERY = Duration.ofMillis(20);
    private static final int RESERVE =
            (int) Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 16);

    /** The work was stopped for what it took. */
    public static final class Stopped extends RuntimeException {
        private static final long serialVersionUID = 1;

        public Stopped(String reason) {
            super(reason);
        }
    }

    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "cellbraid-work");
        thread.setDaemon(true);
        return thread;
    });
    private SoftReference<byte[]> reserve = new SoftReference<>(new byte[RESERVE]);

    /** Returns the work's result, or throws what it threw as the cause. Interrupting the caller stops the work. */
    public <T> T run(Callable<T> work, Duration limit) throws ExecutionException, InterruptedException {
        SoftReference<byte[]> held = reserve();
        Future<T> result = threads.submit(work);
        try {
            // Counting looks, not reading a clock, keeps the time that the process was frozen from counting.
            for (long left = limit.toNanos(); left > 0; left -= LOOK_EVERY.toNanos()) {
                try {
                    return result.get(Math.min(left, LOOK_EVERY.toNanos()), TimeUnit.NANOSECONDS);
                } catch (TimeoutException e) {
                    if (held.get() == null) {
                        throw outOfMemory();
                    }
                } catch (ExecutionException e) {
                    throw e.getCause() instanceof OutOfMemoryError ? outOfMemory() : e;
                }
            }
            throw new ExecutionException(new Stopped("it took longer than " + limit.toMillis() / 1000.0 + " s"));
        } finally {
            result.cancel(true);
        }
    }

    private static ExecutionException outOfMemory() {
        return new ExecutionException(new Stopped(
                "it ran out of memory in a heap of " + (Runtime.getRuntime().maxMemory() >> 20) + " MiB"));
    }

    private synchronized SoftReference<byte[]> reserve() {
        if (reserve.get() == null) {
            reserve = new SoftReference<>(new byte[RESERVE]);
        }
        return reserve;
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
