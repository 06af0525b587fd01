package org.cellbraid.ops.monitoring;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.cellbraid.messages.project.StoredSample;
import org.cellbraid.messages.status.ProjectStatus;

/** The lag and the throughput of the last ten minutes, in intervals of ten seconds. */
public final class Activity {
    private static final long INTERVAL_MILLIS = 10_000;
    private static final int INTERVALS = 60;

    /**
     * @param time when it began
     * @param lag the most records that were seen waiting in it
     * @param cells those of the samples that were stored in it
     */
    public record Interval(long time, long lag, long cells) {}

    private final ConcurrentNavigableMap<Long, Long> lags = new ConcurrentSkipListMap<>();

    void record(long now, long lag) {
        lags.merge(now / INTERVAL_MILLIS, lag, Math::max);
        lags.headMap(now / INTERVAL_MILLIS - INTERVALS).clear();
    }

    /** Oldest first. */
    List<Interval> intervals(List<ProjectStatus> projects, long now) {
        Map<Long, Long> cells = projects.stream()
                .flatMap(project -> project.samples().stream())
                .collect(Collectors.groupingBy(
                        sample -> sample.receivedAt() / INTERVAL_MILLIS, Collectors.summingLong(StoredSample::cells)));
        long last = now / INTERVAL_MILLIS;
        return LongStream.rangeClosed(last - INTERVALS + 1, last)
                .mapToObj(number -> new Interval(
                        number * INTERVAL_MILLIS, lags.getOrDefault(number, 0L), cells.getOrDefault(number, 0L)))
                .toList();
    }
}
