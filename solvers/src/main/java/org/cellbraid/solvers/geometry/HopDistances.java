package org.cellbraid.solvers.geometry;

import java.util.Arrays;
import org.cellbraid.solvers.kernels.Kernels;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.neighbors.NearestNeighbors;
import org.cellbraid.solvers.neighbors.Neighbors;
import org.cellbraid.solvers.parallel.Parallel;
import org.cellbraid.solvers.transport.Couplings;

/** Distances along nearest-neighbour graphs, by breadth-first search from 64 sources at a time. */
public final class HopDistances {
    /** Neighbours at each scale, and the part of the points that they may be at most. */
    private static final int[][] SCALES = {{8, 40}, {15, 20}, {30, 10}, {60, 6}, {120, 4}};

    private static final int FEWEST_NEIGHBORS = 3;
    private static final float MEAN = 0.5f;
    private static final double LEAST_DEVIATION = 0.14;
    private static final double MOST_STRETCH = 4;

    private HopDistances() {}

    /** SCOT's distances: pairs with no path get the greatest finite distance, and that is scaled to one. */
    public static Dense of(Dense points, int k) {
        Neighbors neighbors = NearestNeighbors.among(points, k);
        Dense hops = search(neighbors, neighbors.k());
        float[] values = hops.values();
        float greatest = Kernels.BEST.max(values, 0, values.length);
        for (int i = 0; i < values.length; i++) {
            values[i] = values[i] < 0 ? 1 : values[i] / greatest;
        }
        return hops;
    }

    /**
     * The mean over graphs of several densities, each scaled to a mean of one half. Pairs with no path lie beyond the
     * greatest finite distance by their straight one, so that separate populations keep their arrangement.
     */
    static Dense atSeveralScales(Dense points) {
        int[] ks = Arrays.stream(SCALES)
                .mapToInt(scale -> Math.max(FEWEST_NEIGHBORS, Math.min(scale[0], points.rows() / scale[1])))
                .toArray();
        Neighbors neighbors = NearestNeighbors.among(points, ks[ks.length - 1]);
        Dense straight = straight(points);
        Dense sum = Dense.zeros(points.rows(), points.rows());
        for (int k : ks) {
            Dense hops = search(neighbors, Math.min(k, neighbors.k()));
            float[] values = hops.values();
            float greatest = Kernels.BEST.max(values, 0, values.length);
            for (int i = 0; i < values.length; i++) {
                if (values[i] < 0) {
                    values[i] = greatest * (MEAN + straight.values()[i] / MEAN);
                }
            }
            sum.addInPlace(toUsualMean(hops) / ks.length, hops);
        }
        return sum;
    }

    /**
     * Noise makes the distances between groups alike, and entropy then outweighs them. This is the factor by which they
     * must be stretched to vary as those of clear data do.
     */
    static float stretchFor(Dense distances, float[] weights) {
        double variance = 0;
        for (int a = 0; a < weights.length; a++) {
            for (int b = 0; b < weights.length; b++) {
                variance += weights[a] * weights[b] * Math.pow(distances.get(a, b) - MEAN, 2);
            }
        }
        return (float) Math.min(MOST_STRETCH, Math.max(1, LEAST_DEVIATION / Math.sqrt(variance)));
    }

    /** The mean stays as it is. */
    static Dense stretched(Dense distances, float stretch) {
        float[] shift = new float[distances.columns()];
        Arrays.fill(shift, MEAN - MEAN / stretch);
        return distances.minusRow(shift).scaled(stretch);
    }

    /** Euclidean distances, scaled to a mean of one half. */
    static Dense straight(Dense points) {
        Dense distances = SquaredDistances.between(points, points);
        float[] values = distances.values();
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) Math.sqrt(Math.abs(values[i]));
        }
        return distances.scaled(toUsualMean(distances));
    }

    private static float toUsualMean(Dense distances) {
        double mean = Couplings.total(distances.columnMeans()) / distances.columns();
        return mean > 0 ? (float) (MEAN / mean) : 0;
    }

    /** Hops over the first k neighbours, in either direction; -1 where there is no path. */
    private static Dense search(Neighbors neighbors, int k) {
        int points = neighbors.queries();
        Dense hops = Dense.zeros(points, points);
        Parallel.forRanges(points, Long.SIZE, (from, to) -> searchFrom(neighbors, k, from, to, hops.values()));
        return hops;
    }

    private static void searchFrom(Neighbors neighbors, int k, int from, int to, float[] hops) {
        int points = neighbors.queries();
        Arrays.fill(hops, from * points, to * points, -1);
        long[] seen = new long[points];
        long[] reached = new long[points];
        for (int source = from; source < to; source++) {
            reached[source] = 1L << (source - from);
        }
        for (int depth = 0; mark(reached, seen, depth, hops, from * points); depth++) {
            reached = step(neighbors, k, reached);
        }
    }

    /** Keeps of the reached points those that are new to each source, and says whether there were any. */
    private static boolean mark(long[] reached, long[] seen, int depth, float[] hops, int offset) {
        long any = 0;
        for (int point = 0; point < seen.length; point++) {
            reached[point] &= ~seen[point];
            seen[point] |= reached[point];
            any |= reached[point];
            for (long sources = reached[point]; sources != 0; sources &= sources - 1) {
                hops[offset + Long.numberOfTrailingZeros(sources) * seen.length + point] = depth;
            }
        }
        return any != 0;
    }

    private static long[] step(Neighbors neighbors, int k, long[] frontier) {
        long[] next = new long[frontier.length];
        int[] indices = neighbors.indices();
        for (int point = 0; point < frontier.length; point++) {
            long outgoing = frontier[point];
            long incoming = 0;
            for (int at = point * neighbors.k(), end = at + k; at < end; at++) {
                next[indices[at]] |= outgoing;
                incoming |= frontier[indices[at]];
            }
            next[point] |= incoming;
        }
        return next;
    }
}
