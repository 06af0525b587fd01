package org.cellbraid.solvers.genome;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Finds the intervals near a place. */
public final class IntervalIndex {
    private record Contig(int[] members, int[] reaches) {}

    private final List<Interval> intervals;
    private final Map<String, Contig> contigs = new HashMap<>();

    public IntervalIndex(List<Interval> intervals) {
        this.intervals = intervals;
        Map<String, IntStream.Builder> byContig = new HashMap<>();
        long[] order = new long[intervals.size()];
        for (int i = 0; i < order.length; i++) {
            order[i] = ((long) intervals.get(i).start() << 32) | i;
        }
        Arrays.sort(order);
        for (long entry : order) {
            byContig.computeIfAbsent(intervals.get((int) entry).contig(), name -> IntStream.builder())
                    .add((int) entry);
        }
        byContig.forEach((name, builder) -> {
            int[] members = builder.build().toArray();
            // The furthest end so far rises along the contig, even where one interval holds others.
            int[] reaches = new int[members.length];
            for (int i = 0; i < members.length; i++) {
                reaches[i] = Math.max(
                        i > 0 ? reaches[i - 1] : 0, intervals.get(members[i]).end());
            }
            contigs.put(name, new Contig(members, reaches));
        });
    }

    public boolean hasContig(String contig) {
        return contigs.containsKey(contig);
    }

    /** Hands over the number of each interval whose gap to the place is at most {@code distance}. */
    public void forEachWithin(Interval place, int distance, IntConsumer action) {
        Contig contig = contigs.get(place.contig());
        if (contig == null) {
            return;
        }
        int found = Arrays.binarySearch(contig.reaches(), place.start() - distance - 1);
        for (int i = found >= 0 ? found : -found - 1; i < contig.members().length; i++) {
            Interval candidate = intervals.get(contig.members()[i]);
            if (candidate.start() - distance > place.end()) {
                return;
            }
            if (candidate.gapTo(place) <= distance) {
                action.accept(contig.members()[i]);
            }
        }
    }

    /** The interval that overlaps the place most or, failing that, lies nearest within the distance; else -1. */
    public int closest(Interval place, int distance) {
        int[] best = {-1};
        forEachWithin(place, distance, i -> {
            if (best[0] < 0
                    || intervals.get(i).gapTo(place) < intervals.get(best[0]).gapTo(place)
                    || intervals.get(i).equals(place)) {
                best[0] = i;
            }
        });
        return best[0];
    }
}
