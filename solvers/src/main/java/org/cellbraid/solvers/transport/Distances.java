package org.cellbraid.solvers.transport;

import org.cellbraid.solvers.kernels.Kernels;
import org.cellbraid.solvers.matrix.Algebra;
import org.cellbraid.solvers.matrix.Dense;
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

    /** Writes {@code scale * D * coupling * D'}, with D' the other space's distances. */
    void around(Dense coupling, Distances other, float scale, Dense result) {
        Dense core = other.basis == null ? coupling : Algebra.times(coupling, other.basis);
        core = basis == null ? core : Algebra.transposedTimes(basis, core);
        Algebra.times(
                Algebra.times(factor, core.scaled(scale)),
                other.basis == null ? other.factor : other.factor.transpose(),
                result);
    }

    private static Dense squaresOf(Dense distances) {
        Dense squares = distances.copy();
        Kernels.BEST.multiply(1, distances.values(), squares.values(), 0);
        return squares;
    }
}
