package org.cellbraid.solvers.linked;

import org.cellbraid.solvers.links.SharedFeatures;
import org.cellbraid.solvers.matrix.Algebra;
import org.cellbraid.solvers.matrix.ColumnMoments;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.LinearMap;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.parallel.Parallel;

/**
 * Biological consistency: how well two cells of different modalities agree about the shared features. Each modality's
 * shared features are regressed on its reduced coordinates, which takes out most of their noise.
 */
public record Consistency(Side leftSide, Side rightSide, LinearMap left, LinearMap right) {
    public static Consistency fit(Dense leftCells, Dense rightCells, SharedFeatures shared) {
        return Parallel.both(
                () -> Side.of(leftCells, shared.left()),
                () -> Side.of(rightCells, shared.right()),
                Consistency::between);
    }

    private static Consistency between(Side left, Side right) {
        Algebra.Svd svd = Algebra.svd(Algebra.transposedTimes(left.loadings(), right.loadings()));
        float[] roots = new float[svd.values().length];
        for (int i = 0; i < roots.length; i++) {
            roots[i] = (float) Math.sqrt(svd.values()[i]);
        }
        return new Consistency(left, right, left.map(svd.left(), roots), right.map(svd.right(), roots));
    }

    /** One modality, with loadings of shared features by whitened dimensions, centred over the features. */
    public record Side(float[] centre, Dense whitening, Dense loadings) {
        static Side of(Dense cells, SparseRows features) {
            float[] centre = cells.columnMeans();
            Dense centred = cells.minusRow(centre);
            // Batch correction and the choice of cells leave coordinates correlated, so scaling alone would not do.
            Dense covariance = Algebra.transposedTimes(centred, centred).scaled(1f / cells.rows());
            Dense whitening = Algebra.power(covariance, 1e-4 * covariance.norm() + Float.MIN_NORMAL, -0.5);
            ColumnMoments moments = ColumnMoments.of(features);
            float[] scales = new float[features.columns()];
            for (int feature = 0; feature < scales.length; feature++) {
                double deviation = Math.sqrt(moments.variance(feature, cells.rows()));
                scales[feature] = deviation > 0 ? (float) (1 / (deviation * cells.rows())) : 0;
            }
            Dense loadings = features.transpose()
                    .times(Algebra.times(centred, whitening))
                    .scaleRows(scales)
                    .centred();
            return new Side(centre, whitening, loadings);
        }

        LinearMap map(Dense rotation, float[] scales) {
            return new LinearMap(centre, Algebra.times(whitening, rotation.scaleColumns(scales)));
        }
    }
}
