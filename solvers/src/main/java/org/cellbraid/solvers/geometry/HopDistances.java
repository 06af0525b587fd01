package org.cellbraid.solvers.geometry;

import java.util.Arrays;
import java.util.List;
import org.cellbraid.solvers.kernels.Kernels;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.neighbors.NearestNeighbors;
import org.cellbraid.solvers.neighbors.Neighbors;
import org.cellbraid.solvers.neighbors.SquaredDistances;

/** Distances along nearest-neighbour graphs, on the scales that transport needs. */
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
        Hops hops = Hops.of(neighbors, neighbors.k());
        Dense distances = Dense.zeros(points.rows(), points.rows());
        distances.forEachRow(point -> hops.addTo(distances, point, 1f / hops.greatest()));
        return distances;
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
        List<Hops> scales = Arrays.stream(ks)
                .mapToObj(k -> Hops.of(neighbors, Math.min(k, neighbors.k())))
                .toList();
        // The sparsest graph is the first to fall apart.
        Dense straight = scales.get(0).isConnected() ? null : straight(points);
        Dense sum = Dense.zeros(points.rows(), points.rows());
        float[] weights = new float[ks.length];
        for (int scale = 0; scale < ks.length; scale++) {
            Hops hops = scales.get(scale);
            Dense beyond = straight == null || hops.isConnected() ? null : beyond(hops, straight);
            double total = hops.total() + (beyond == null ? 0 : beyond.sum());
            weights[scale] = toUsualMean(total, points.rows()) / ks.length;
            if (beyond != null) {
                sum.addInPlace(weights[scale], beyond);
            }
        }
        sum.forEachRow(point -> {
            for (int scale = 0; scale < weights.length; scale++) {
                scales.get(scale).addTo(sum, point, weights[scale]);
            }
        });
        return sum;
    }

    /** What pairs with no path add to the greatest hops. */
    private static Dense beyond(Hops hops, Dense straight) {
        Dense beyond = hops.withoutPath();
        float[] values = beyond.values();
        float[] lengths = straight.values();
        for (int i = 0; i < values.length; i++) {
            values[i] *= hops.greatest() * (MEAN + lengths[i] * (1 / MEAN) - 1);
        }
        return beyond;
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
        float[] shift = Dense.filled(distances.columns(), MEAN - MEAN / stretch);
        Dense stretched = distances.minusRow(shift);
        stretched.scaleInPlace(stretch);
        return stretched;
    }

    /** Euclidean distances, scaled to a mean of one half. */
    static Dense straight(Dense points) {
        Dense distances = SquaredDistances.between(points, points);
        Kernels.BEST.roots(distances.values());
        distances.scaleInPlace(toUsualMean(distances.sum(), points.rows()));
        return distances;
    }

    private static float toUsualMean(double total, int points) {
        return total > 0 ? (float) (MEAN / total * points * points) : 0;
    }
}
