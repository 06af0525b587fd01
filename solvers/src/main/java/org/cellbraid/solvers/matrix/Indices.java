package org.cellbraid.solvers.matrix;

import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;

/** Arrays of row numbers: ranges, seeded draws and orderings. */
public final class Indices {
    private Indices() {}

    public static int[] all(int count) {
        return range(0, count);
    }

    public static int[] range(int from, int to) {
        int[] numbers = new int[to - from];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = from + i;
        }
        return numbers;
    }

    public static int[] where(int count, IntPredicate test) {
        int[] passed = new int[count];
        int size = 0;
        for (int i = 0; i < count; i++) {
            if (test.test(i)) {
                passed[size++] = i;
            }
        }
        return Arrays.copyOf(passed, size);
    }

    /** The values at the chosen places. */
    public static int[] select(int[] values, int[] chosen) {
        int[] selected = new int[chosen.length];
        for (int i = 0; i < chosen.length; i++) {
            selected[i] = values[chosen[i]];
        }
        return selected;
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
        return firstInRisingOrder(shuffled(count, new SplittableRandom(seed)), size);
    }

    /** The numbers below {@code count} from the least key to the greatest, at float precision; ties keep their order. */
    public static int[] sortedBy(int count, IntToDoubleFunction key) {
        int[] keys = new int[count];
        for (int i = 0; i < count; i++) {
            // These bits, taken as unsigned, are in the order of the floats.
            int bits = Float.floatToIntBits((float) key.applyAsDouble(i) + 0f);
            keys[i] = bits ^ ((bits >> 31) | Integer.MIN_VALUE);
        }
        return sortedBy(keys);
    }

    /** The places of unsigned keys from the least to the greatest. A radix sort, several times faster than comparing. */
    public static int[] sortedBy(int[] keys) {
        int[] order = all(keys.length);
        for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
            order = byOneByte(order, keys, shift);
        }
        return order;
    }

    private static int[] byOneByte(int[] order, int[] keys, int shift) {
        int[] next = new int[257];
        for (int key : keys) {
            next[((key >>> shift) & 0xFF) + 1]++;
        }
        for (int digit = 1; digit < next.length; digit++) {
            next[digit] += next[digit - 1];
        }
        int[] sorted = new int[order.length];
        for (int place : order) {
            sorted[next[(keys[place] >>> shift) & 0xFF]++] = place;
        }
        return sorted;
    }

    /** The {@code size} numbers below {@code count} with the least keys, in rising order. */
    public static int[] least(int count, int size, IntToDoubleFunction key) {
        return firstInRisingOrder(sortedBy(count, key), Math.min(size, count));
    }

    /** The first of the numbers below {@code count} whose key is least, at float precision. */
    public static int ofLeast(int count, IntToDoubleFunction key) {
        int best = 0;
        float least = Float.POSITIVE_INFINITY;
        for (int i = 0; i < count; i++) {
            float value = (float) key.applyAsDouble(i);
            if (value < least) {
                least = value;
                best = i;
            }
        }
        return best;
    }

    private static int[] firstInRisingOrder(int[] permutation, int size) {
        BitSet chosen = new BitSet(permutation.length);
        for (int i = 0; i < size; i++) {
            chosen.set(permutation[i]);
        }
        return chosen.stream().toArray();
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
