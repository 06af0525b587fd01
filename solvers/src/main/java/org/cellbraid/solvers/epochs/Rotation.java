package org.cellbraid.solvers.epochs;

import org.cellbraid.solvers.matrix.Algebra;
import org.cellbraid.solvers.matrix.Dense;

/**
 * The rotation, reflections included, that best lays points on where they were before (orthogonal Procrustes).
 *
 * @param residual the root mean square distance that is left, over the earlier points' spread
 */
public record Rotation(Dense matrix, double residual) {
    public static Rotation between(Dense points, Dense earlier) {
        int dimensions = points.columns();
        if (dimensions == 0) {
            return new Rotation(Dense.zeros(0, 0), 0);
        }
        Dense target = earlier.withColumns(dimensions);
        Algebra.Svd svd = Algebra.svd(Algebra.transposedTimes(points, target));
        Dense matrix = Algebra.timesTransposed(svd.left(), svd.right());
        Dense moves = Algebra.times(points, matrix);
        moves.addInPlace(-1, target);
        double spread = target.centred().norm();
        return new Rotation(matrix, spread > 0 ? moves.norm() / spread : 0);
    }
}
