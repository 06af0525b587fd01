package org.cellbraid.solvers.parallel;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One parallel loop. Its caller and a few shared helpers take its items one by one. A caller whose last items are with
 * others helps with the loops inside those, so no core idles beside uneven work, and no caller takes on another's work.
 */
final class Loop {
    /** The loops that have items left, outermost first. Guards itself, and is notified whenever a loop opens or ends. */
    private static final List<Loop> OPEN = new ArrayList<>();

    /** Threads whose interrupt flag a wait has cleared, until they can set it again. */
    private static final Set<Thread> INTERRUPTED = ConcurrentHashMap.newKeySet();

    private static final ThreadLocal<@Nullable Loop> CURRENT = new ThreadLocal<>();

    static {
        for (int helper = 1; helper < Parallel.cores(); helper++) {
            Thread thread = new Thread(() -> work(loop -> true, () -> false), "cellbraid-loops");
            thread.setDaemon(true);
            thread.start();
        }
    }

    private final int count;
    private final IntConsumer body;
    private final @Nullable Loop outer = CURRENT.get();
    private final Thread owner = outer == null ? Thread.currentThread() : outer.owner;
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private int started;
    private int ended;

    Loop(int count, IntConsumer body) {
        this.count = count;
        this.body = body;
    }

    /** Whether the thread that began the outermost loop, or outside any loop this one, was interrupted. */
    static boolean isCancelled() {
        Loop current = CURRENT.get();
        Thread owner = current == null ? Thread.currentThread() : current.owner;
        return owner.isInterrupted() || INTERRUPTED.contains(owner);
    }

    void run() {
        synchronized (OPEN) {
            OPEN.add(this);
            OPEN.notifyAll();
        }
        work(this::holds, () -> ended == count);
        Throwable thrown = failure.get();
        if (thrown instanceof Error error) {
            throw error;
        }
        if (thrown instanceof RuntimeException exception) {
            throw exception;
        }
    }

    private boolean holds(@Nullable Loop loop) {
        return loop != null && (equals(loop) || holds(loop.outer));
    }

    private static void work(Predicate<Loop> wanted, BooleanSupplier done) {
        while (true) {
            Loop loop;
            int item;
            synchronized (OPEN) {
                loop = next(wanted, done);
                if (loop == null) {
                    return;
                }
                item = loop.started++;
                if (loop.started == loop.count) {
                    OPEN.remove(loop);
                }
            }
            loop.runItem(item);
        }
    }

    /** Waits for a wanted loop, or gives null once done. Items under way must end first, even after an interrupt. */
    private static @Nullable Loop next(Predicate<Loop> wanted, BooleanSupplier done) {
        try {
            while (!done.getAsBoolean()) {
                for (Loop loop : OPEN) {
                    if (wanted.test(loop)) {
                        return loop;
                    }
                }
                try {
                    OPEN.wait();
                } catch (InterruptedException e) {
                    INTERRUPTED.add(Thread.currentThread());
                }
            }
            return null;
        } finally {
            if (INTERRUPTED.remove(Thread.currentThread())) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void runItem(int item) {
        Loop before = CURRENT.get();
        CURRENT.set(this);
        try {
            if (failure.get() == null) {
                Parallel.checkCancelled();
                body.accept(item);
            }
        } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
        } finally {
            CURRENT.set(before);
            synchronized (OPEN) {
                if (++ended == count) {
                    OPEN.notifyAll();
                }
            }
        }
    }
}
