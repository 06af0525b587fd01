package org.cellbraid.solvers.transport;

import org.cellbraid.solvers.kernels.Kernels;
import org.cellbraid.solvers.matrix.Algebra;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.jspecify.annotations.Nullable;

/**
 * The distances within one space, as Gromov-Wasserstein transport uses them.
 *
 * @param squares each distance squared
 * @param factor the distances themselves, or where there is a basis their product with it
 * @param basis orthonormal columns that nearly span the distances
 */
public record Distances(
        Dense squares, Dense factor, @Nullable Dense basis) {
    private static final long LARGEST_SMALL_PRODUCT = 1 << 19;

    /** A step of transport then takes cubic time. */
    public static Distances exact(Dense distances) {
        return new Distances(squaresOf(distances), distances, null);
    }

    /** Graph distances are close to low rank, and a step then takes O(n m rank). */
    public static Distances ofRank(Dense distances, int rank) {
        if (distances.rows() <= 2 * rank) {
            return exact(distances);
        }
        Dense basis = Dense.gaussian(distances.rows(), rank, 0);
        for (int round = 0; round < 2; round++) {
            basis = Algebra.qr(Algebra.times(distances, basis)).basis();
        }
        return new Distances(squaresOf(distances), Algebra.times(distances, basis), basis);
    }

    /** {@code scale * D * coupling * D'}, with D' the other space's distances. */
    Dense around(Dense coupling, Distances other, float scale) {
        Dense core = other.basis == null ? coupling : times(coupling, other.basis);
        core = basis == null ? core : Algebra.transposedTimes(basis, core);
        Dense left = times(factor, core.scaled(scale));
        return other.basis == null ? times(left, other.factor) : Algebra.timesTransposed(left, other.factor);
    }

    /** Searches multiply small matrices thousands of times, for which the call into BLAS costs more than the work. */
    private static Dense times(Dense a, Dense b) {
        if ((long) a.values().length * b.columns() > LARGEST_SMALL_PRODUCT) {
            return Algebra.times(a, b);
        }
        Dense product = Dense.zeros(a.rows(), b.columns());
        int[] rows = Indices.all(b.rows());
        float[] weights = new float[rows.length];
        for (int row = 0; row < a.rows(); row++) {
            System.arraycopy(a.values(), row * weights.length, weights, 0, weights.length);
            Kernels.BEST.combineRows(
                    rows, weights, 0, rows.length, b.values(), b.columns(), product.values(), row * b.columns());
        }
        return product;
    }

    private static Dense squaresOf(Dense distances) {
        Dense squares = distances.copy();
        float[] values = squares.values();
        for (int i = 0; i < values.length; i++) {
            values[i] *= values[i];
        }
        return squares;
    }
}
