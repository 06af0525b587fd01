package org.cellbraid.solvers.genome;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import org.cellbraid.solvers.matrix.Indices;

/** Finds the intervals near a place. */
public final class IntervalIndex {
    /**
     * A contig's intervals in the order of their starts.
     *
     * @param reaches the furthest end so far, which rises along the contig even where one interval holds others
     */
    private record Contig(int[] numbers, int[] starts, int[] ends, int[] reaches) {
        static Contig of(int[] numbers, List<Interval> intervals) {
            Contig contig =
                    new Contig(numbers, new int[numbers.length], new int[numbers.length], new int[numbers.length]);
            for (int i = 0, reach = 0; i < numbers.length; i++) {
                contig.starts[i] = intervals.get(numbers[i]).start();
                contig.ends[i] = intervals.get(numbers[i]).end();
                reach = Math.max(reach, contig.ends[i]);
                contig.reaches[i] = reach;
            }
            return contig;
        }

        /** No interval before this one is within the distance. */
        int firstNear(Interval place, int distance) {
            int found = Arrays.binarySearch(reaches, place.start() - distance - 1);
            return found >= 0 ? found : -found - 1;
        }

        boolean mayBeNear(int i, Interval place, int distance) {
            return i < starts.length && starts[i] - distance <= place.end();
        }
    }

    private static final Contig EMPTY = Contig.of(new int[0], List.of());

    private final Map<String, Contig> contigs = new HashMap<>();

    public IntervalIndex(List<Interval> intervals) {
        Map<String, Integer> numbers = new HashMap<>();
        int[] starts = new int[intervals.size()];
        int[] contigOf = new int[starts.length];
        for (int i = 0; i < starts.length; i++) {
            starts[i] = intervals.get(i).start();
            contigOf[i] = numbers.computeIfAbsent(intervals.get(i).contig(), name -> numbers.size());
        }
        int[] order = Indices.sortedBy(starts);
        int[][] members = Indices.groups(Indices.select(contigOf, order), numbers.size());
        numbers.forEach((name, number) ->
                contigs.put(name, Contig.of(Indices.select(order, members[number]), intervals)));
    }

    public boolean hasContig(String contig) {
        return contigs.containsKey(contig);
    }

    /** Hands over the number of each interval whose gap to the place is at most {@code distance}. */
    public void forEachWithin(Interval place, int distance, IntConsumer action) {
        Contig contig = contigs.getOrDefault(place.contig(), EMPTY);
        for (int i = contig.firstNear(place, distance); contig.mayBeNear(i, place, distance); i++) {
            if (place.gapTo(contig.starts[i], contig.ends[i]) <= distance) {
                action.accept(contig.numbers[i]);
            }
        }
    }

    /** The interval that overlaps the place most or, failing that, lies nearest within the distance; else -1. */
    public int closest(Interval place, int distance) {
        Contig contig = contigs.getOrDefault(place.contig(), EMPTY);
        int best = -1;
        long least = distance + 1L;
        for (int i = contig.firstNear(place, distance); contig.mayBeNear(i, place, distance); i++) {
            int gap = place.gapTo(contig.starts[i], contig.ends[i]);
            if (gap < least || (contig.starts[i] == place.start() && contig.ends[i] == place.end())) {
                best = contig.numbers[i];
                least = gap;
            }
        }
        return best;
    }
}
