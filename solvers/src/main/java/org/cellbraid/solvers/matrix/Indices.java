package org.cellbraid.solvers.matrix;

import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Arrays of row numbers: ranges, seeded draws and orderings. */
public final class Indices {
    private Indices() {}

    public static int[] all(int count) {
        return IntStream.range(0, count).toArray();
    }

    public static int[] where(int count, IntPredicate test) {
        return IntStream.range(0, count).filter(test).toArray();
    }

    /** The values at the chosen places. */
    public static int[] select(int[] values, int[] chosen) {
        return Arrays.stream(chosen).map(i -> values[i]).toArray();
    }

    /** For each of {@code count} numbers, its place among the chosen, or -1. */
    public static int[] placesOf(int[] chosen, int count) {
        int[] places = new int[count];
        Arrays.fill(places, -1);
        for (int place = 0; place < chosen.length; place++) {
            places[chosen[place]] = place;
        }
        return places;
    }

    /** Whether no number, negative ones apart, occurs twice. */
    public static boolean areDistinct(int[] numbers) {
        BitSet seen = new BitSet();
        for (int number : numbers) {
            if (number >= 0) {
                if (seen.get(number)) {
                    return false;
                }
                seen.set(number);
            }
        }
        return true;
    }

    public static int[] shuffled(int count, SplittableRandom random) {
        int[] order = all(count);
        for (int i = count - 1; i > 0; i--) {
            int other = random.nextInt(i + 1);
            int held = order[i];
            order[i] = order[other];
            order[other] = held;
        }
        return order;
    }

    /** At most {@code size} of the numbers below {@code count}, drawn evenly, in rising order. */
    public static int[] draw(int count, int size, long seed) {
        if (count <= size) {
            return all(count);
        }
        int[] drawn = Arrays.copyOf(shuffled(count, new SplittableRandom(seed)), size);
        Arrays.sort(drawn);
        return drawn;
    }

    /** The numbers below {@code count} from the least key to the greatest, at float precision; ties keep their order. */
    public static int[] sortedBy(int count, IntToDoubleFunction key) {
        long[] packed = new long[count];
        for (int i = 0; i < count; i++) {
            int bits = Float.floatToIntBits((float) key.applyAsDouble(i) + 0f);
            packed[i] = ((long) (bits ^ ((bits >> 31) & Integer.MAX_VALUE)) << 32) | i;
        }
        Arrays.sort(packed);
        return Arrays.stream(packed).mapToInt(entry -> (int) entry).toArray();
    }

    /** The {@code size} numbers below {@code count} with the least keys, in rising order. */
    public static int[] least(int count, int size, IntToDoubleFunction key) {
        int[] chosen = Arrays.copyOf(sortedBy(count, key), Math.min(size, count));
        Arrays.sort(chosen);
        return chosen;
    }

    /** For each group, the places that hold its number. Negative numbers belong to no group. */
    public static int[][] groups(int[] groupOf, int groups) {
        int[] sizes = new int[groups];
        for (int group : groupOf) {
            if (group >= 0) {
                sizes[group]++;
            }
        }
        int[][] members = new int[groups][];
        Arrays.setAll(members, group -> new int[sizes[group]]);
        for (int i = groupOf.length - 1; i >= 0; i--) {
            if (groupOf[i] >= 0) {
                members[groupOf[i]][--sizes[groupOf[i]]] = i;
            }
        }
        return members;
    }

    /** The same, for as many groups as the greatest number calls for. */
    public static int[][] groups(int[] groupOf) {
        return groups(groupOf, Arrays.stream(groupOf).max().orElse(-1) + 1);
    }
}
