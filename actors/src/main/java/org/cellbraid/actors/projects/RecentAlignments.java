package org.cellbraid.actors.projects;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Scheduler;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.cellbraid.messages.project.Epoch;
import org.cellbraid.messages.project.StoredSample;
import org.cellbraid.solvers.pipeline.Alignment;

/**
 * Keeps an alignment for a few minutes. Making one places every cell, and a dashboard's view and an export of the same
 * epoch often come together or one after the other.
 */
final class RecentAlignments {
    /** An eighth of the heap, at a kilobyte a cell. */
    private static final long MOST_CELLS = Runtime.getRuntime().maxMemory() / 8 / 1024;

    /** All that an alignment depends on. Stored files never change, so no entry goes stale. */
    private record Key(String model, List<StoredSample> samples) {}

    private final Cache<Key, FutureTask<Alignment>> recent = Caffeine.newBuilder()
            .maximumWeight(MOST_CELLS)
            .weigher((Key key, FutureTask<Alignment> task) ->
                    key.samples().stream().mapToInt(StoredSample::cells).sum())
            .expireAfterWrite(Duration.ofMinutes(5))
            .scheduler(Scheduler.systemScheduler())
            .build();

    /** Makes it on this thread, unless it is kept or another thread is making it. A failure is not kept. */
    Alignment get(Epoch epoch, List<StoredSample> samples, Callable<Alignment> make) throws IOException {
        Key key = new Key(epoch.file(), samples);
        FutureTask<Alignment> task = recent.get(key, unused -> new FutureTask<>(make));
        task.run();
        try {
            return task.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Stopped while waiting for an alignment");
        } catch (ExecutionException e) {
            recent.asMap().remove(key, task);
            throw ExceptionUtils.asRuntimeException(e.getCause());
        }
    }
}
