package org.cellbraid.solvers.reduce;

import java.util.stream.IntStream;
import org.cellbraid.solvers.matrix.Algebra;
import org.cellbraid.solvers.matrix.Dense;

/** Leading right singular vectors by subspace iteration, with the growing shift of Feng, Yu and others (2024). */
final class RandomizedSvd {
    private static final int OVERSAMPLING = 16;
    private static final int ITERATIONS = 6;

    private RandomizedSvd() {}

    /** Orthonormal columns, at most {@code rank} of them. */
    static Dense rightVectors(CentredMatrix matrix, int rank, long seed) {
        int width = Math.min(rank + OVERSAMPLING, Math.min(matrix.rows() - 1, matrix.columns()));
        Dense basis = Algebra.qr(Dense.gaussian(matrix.rows(), width, seed)).basis();
        float shift = 0;
        for (int iteration = 0; iteration < ITERATIONS; iteration++) {
            Dense next = matrix.times(matrix.transposedTimes(basis));
            next.addInPlace(-shift, basis);
            Algebra.Qr qr = Algebra.qr(next);
            basis = qr.basis();
            // Half the least wanted eigenvalue centres the unwanted ones on zero, so they die out twice as fast.
            shift = Math.max(shift, (shift + qr.lengths()[width - 1]) / 2);
        }
        Dense features = matrix.transposedTimes(basis);
        Algebra.Svd gram = Algebra.svd(Algebra.transposedTimes(features, features));
        float[] squares = gram.values();
        int kept = (int) IntStream.range(0, Math.min(rank, width))
                .filter(i -> squares[i] > 1e-6 * squares[0])
                .count();
        float[] inverses = new float[kept];
        for (int i = 0; i < kept; i++) {
            inverses[i] = (float) (1 / Math.sqrt(squares[i]));
        }
        return Algebra.times(features, gram.left().withColumns(kept).scaleColumns(inverses));
    }
}
