package org.cellbraid.solvers.geometry;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.cellbraid.solvers.kernels.Kernels;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.neighbors.Neighbors;
import org.cellbraid.solvers.parallel.Parallel;

/**
 * The hops between all points of a neighbour graph, by breadth-first search from all of them at once. Each point has a
 * row of bits, set for the points within reach, and one more hop unites its neighbours' rows.
 *
 * @param words the length of a row of bits
 * @param digits the binary digits of every pair's hops, the lowest first, each as such rows
 * @param unreachable the pairs with no path, whose hops are {@code greatest}
 */
record Hops(int points, int words, List<long[]> digits, long[] unreachable, int greatest) {
    /** Over the first k neighbours, in either direction. */
    static Hops of(Neighbors neighbors, int k) {
        int points = neighbors.queries();
        int[][] adjacent = adjacent(neighbors, k);
        int words = (points / Long.SIZE / Kernels.BIT_WORDS + 1) * Kernels.BIT_WORDS;
        long[] reached = onlyThemselves(points, words);
        long[] next = new long[reached.length];
        List<long[]> digits = new ArrayList<>();
        int hops = 0;
        while (step(adjacent, words, reached, next)) {
            // The pairs not yet reached count one more hop, which flips the digits up to the lowest that becomes one.
            hops++;
            for (int digit = 0; digit <= Integer.numberOfTrailingZeros(hops); digit++) {
                if (digit == digits.size()) {
                    digits.add(new long[reached.length]);
                }
                flipUnless(reached, digits.get(digit));
            }
            System.arraycopy(next, 0, reached, 0, next.length);
        }
        long[] unreachable = new long[reached.length];
        flipUnless(reached, unreachable);
        return new Hops(points, words, digits, unreachable, hops);
    }

    boolean isConnected() {
        return Arrays.stream(unreachable, 0, words).allMatch(word -> word == 0);
    }

    /** Over all pairs. */
    double total() {
        double total = 0;
        for (int digit = 0; digit < digits.size(); digit++) {
            total += Math.scalb((double) countBits(digits.get(digit)), digit);
        }
        return total;
    }

    /** Adds a multiple of a point's hops to its row of a matrix. */
    void addTo(Dense distances, int point, float factor) {
        for (int digit = 0; digit < digits.size(); digit++) {
            add(digits.get(digit), distances, point, Math.scalb(factor, digit));
        }
    }

    /** One for each pair with no path, and zero for the others. */
    Dense withoutPath() {
        Dense marks = Dense.zeros(points, points);
        for (int point = 0; point < points; point++) {
            add(unreachable, marks, point, 1);
        }
        return marks;
    }

    private void add(long[] bits, Dense matrix, int point, float amount) {
        Kernels.BEST.addWhereSet(amount, bits, point * words, matrix.values(), point * points, points);
    }

    /** Each point with its neighbours, and the points whose neighbour it is. */
    private static int[][] adjacent(Neighbors neighbors, int k) {
        int[] outgoing = new int[neighbors.queries() * k];
        for (int point = 0; point < neighbors.queries(); point++) {
            System.arraycopy(neighbors.indices(), point * neighbors.k(), outgoing, point * k, k);
        }
        int[][] adjacent = Indices.groups(outgoing, neighbors.queries());
        for (int point = 0; point < adjacent.length; point++) {
            int[] incoming = adjacent[point];
            adjacent[point] = new int[incoming.length + k + 1];
            for (int i = 0; i < incoming.length; i++) {
                adjacent[point][i] = incoming[i] / k;
            }
            System.arraycopy(outgoing, point * k, adjacent[point], incoming.length, k);
            adjacent[point][incoming.length + k] = point;
        }
        return adjacent;
    }

    /** The bits beyond the last point count as reached, so that they are never counted. */
    private static long[] onlyThemselves(int points, int words) {
        long[] reached = new long[Math.multiplyExact(points, words)];
        for (int point = 0; point < points; point++) {
            int last = point * words + points / Long.SIZE;
            Arrays.fill(reached, last, (point + 1) * words, -1L);
            reached[last] <<= points % Long.SIZE;
            reached[point * words + point / Long.SIZE] |= 1L << (point % Long.SIZE);
        }
        return reached;
    }

    /** Says whether one more hop reaches anything new. */
    private static boolean step(int[][] adjacent, int words, long[] reached, long[] next) {
        long[] all = new long[words];
        Arrays.fill(all, -1L);
        Parallel.forRanges(adjacent.length, 256, (from, to) -> {
            for (int point = from; point < to; point++) {
                if (!Arrays.equals(next, point * words, (point + 1) * words, all, 0, words)) {
                    Kernels.BEST.uniteRows(adjacent[point], reached, words, next, point * words);
                }
            }
        });
        return !Arrays.equals(reached, next);
    }

    private static void flipUnless(long[] spared, long[] bits) {
        for (int word = 0; word < bits.length; word++) {
            bits[word] ^= ~spared[word];
        }
    }

    private static long countBits(long[] bits) {
        long count = 0;
        for (long word : bits) {
            count += Long.bitCount(word);
        }
        return count;
    }
}
