package org.cellbraid.solvers.embedding;

import java.util.List;
import org.cellbraid.solvers.kernels.Kernels;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.SparseBuilder;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.neighbors.NearestNeighbors;
import org.cellbraid.solvers.neighbors.Neighbors;
import org.cellbraid.solvers.parallel.Parallel;
import org.cellbraid.solvers.transport.Couplings;

/** The matrix P of t-SNE, on each point's nearest neighbours. */
final class Affinities {
    private static final int PERPLEXITY = 30;
    private static final int BISECTIONS = 24;

    private Affinities() {}

    /** Symmetric, and adding up to the number of points. */
    static SparseRows of(Dense points) {
        Neighbors neighbors = NearestNeighbors.among(points, Math.min(3 * PERPLEXITY, points.rows() / 2));
        int k = neighbors.k();
        SparseRows conditional = neighbors.weights(points.rows());
        Parallel.forRanges(points.rows(), 256, (from, to) -> {
            for (int point = from; point < to; point++) {
                calibrate(neighbors.squaredDistances(), point * k, k, conditional.values());
            }
        });
        SparseRows reverse = conditional.transpose();
        SparseBuilder halves = new SparseBuilder(2 * points.rows(), points.rows(), 2 * points.rows());
        for (int point = 0; point < points.rows(); point++) {
            halves.add(point, 0.5f);
            halves.add(points.rows() + point, 0.5f);
            halves.endRow();
        }
        return halves.build().times(SparseRows.stack(points.rows(), List.of(conditional, reverse)));
    }

    /** Finds the Gaussian whose perplexity is a third of the neighbours. */
    private static void calibrate(float[] distances, int from, int k, float[] out) {
        double reach = distances[from + k - 1] - distances[from] + Float.MIN_NORMAL;
        double low = -4;
        double high = 12;
        float[] exponents = new float[k];
        for (int round = 0; round < BISECTIONS; round++) {
            double middle = (low + high) / 2;
            double precision = Math.exp(middle) / reach;
            for (int i = 0; i < k; i++) {
                exponents[i] = (float) (precision * (distances[from] - distances[from + i]));
            }
            float[] weights = exponents.clone();
            Kernels.BEST.exp(weights, 0, k, 0);
            double total = Couplings.total(weights);
            for (int i = 0; i < k; i++) {
                out[from + i] = (float) (weights[i] / total);
            }
            if (Math.log(total) - Kernels.BEST.dot(weights, 0, exponents, 0, k) / total > Math.log(k / 3.0)) {
                low = middle;
            } else {
                high = middle;
            }
        }
    }
}
