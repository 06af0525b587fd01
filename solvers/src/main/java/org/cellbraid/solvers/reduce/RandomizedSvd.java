package org.cellbraid.solvers.reduce;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.cellbraid.solvers.matrix.Algebra;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.SparseRows;

/** Leading singular vectors by subspace iteration, with the growing shift of Feng, Yu and others (2024). */
final class RandomizedSvd {
    private static final int OVERSAMPLING = 16;
    private static final int ITERATIONS = 6;

    private RandomizedSvd() {}

    /** Orthonormal right singular vectors as columns, and the squares of their singular values. */
    record Components(Dense vectors, float[] squares) {}

    /** At most {@code rank} of them. */
    static Components leading(CentredMatrix matrix, int rank, long seed) {
        int width = Math.min(rank + OVERSAMPLING, Math.min(matrix.rows() - 1, matrix.columns()));
        Dense basis = iterate(cells -> matrix.times(matrix.transposedTimes(cells)), matrix.rows(), width, seed)
                .basis();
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
        return new Components(
                Algebra.times(features, gram.left().withColumns(kept).scaleColumns(inverses)),
                Arrays.copyOf(squares, kept));
    }

    /** The rows' leading scores once the orthonormal columns given are regressed out. */
    static Dense scoresOutside(SparseRows matrix, Dense explained, int rank) {
        SparseRows transposed = matrix.transpose();
        UnaryOperator<Dense> outside = cells -> {
            Dense rest = cells.copy();
            rest.addInPlace(-1, Algebra.times(explained, Algebra.transposedTimes(explained, cells)));
            return rest;
        };
        UnaryOperator<Dense> gram = cells -> outside.apply(matrix.times(transposed.times(outside.apply(cells))));
        Dense basis = iterate(gram, matrix.rows(), 2 * rank, 0).basis();
        Algebra.Svd small = Algebra.svd(Algebra.transposedTimes(basis, gram.apply(basis)));
        float[] roots = new float[rank];
        for (int i = 0; i < rank; i++) {
            roots[i] = (float) Math.sqrt(small.values()[i]);
        }
        return Algebra.times(basis, small.left().withColumns(rank).scaleColumns(roots));
    }

    /** Columns of unit length that are nearly orthogonal, which is as good a start as an orthonormal basis. */
    private static Dense randomSigns(int size, int width, long seed) {
        Dense signs = Dense.zeros(size, width);
        SplittableRandom random = new SplittableRandom(seed);
        float entry = (float) (1 / Math.sqrt(size));
        for (int row = 0; row < size; row++) {
            fill(signs, row, random.nextLong(), entry);
        }
        return signs;
    }

    private static void fill(Dense signs, int row, long bits, float entry) {
        for (int column = 0; column < signs.columns(); column++) {
            signs.set(row, column, ((bits >>> column) & 1) * 2 * entry - entry);
        }
    }

    private static Algebra.Qr iterate(UnaryOperator<Dense> gram, int size, int width, long seed) {
        Algebra.Qr qr = Algebra.qr(gram.apply(randomSigns(size, width, seed)));
        float shift = qr.lengths()[width - 1] / 2;
        for (int iteration = 1; iteration < ITERATIONS; iteration++) {
            Dense next = gram.apply(qr.basis());
            next.addInPlace(-shift, qr.basis());
            qr = Algebra.qr(next);
            // Half the least wanted eigenvalue centres the unwanted ones on zero, so they die out twice as fast.
            shift = Math.max(shift, (shift + qr.lengths()[width - 1]) / 2);
        }
        return qr;
    }
}
