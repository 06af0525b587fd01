package org.cellbraid.solvers.batch;

import org.cellbraid.solvers.kernels.Kernels;
import org.cellbraid.solvers.matrix.Algebra;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.transport.Sinkhorn;

/** The estimate of one batch's effect, improved by assigning its cells to clusters and moving them in turn. */
final class BatchShift {
    /** Of the soft assignment, on cosines. Somewhat softer than Harmony's 20, so that studies far apart still meet. */
    private static final float SHARPNESS = 12;

    /** A cluster's own shift counts half when this many of the batch's cells are in it. */
    private static final float PRIOR_CELLS = 20;

    private final Dense cells;
    private final float[] sizes;
    private final float[] preference;
    private Dense corrected;
    private Dense membership;
    private Dense sums;
    private Dense wholeShift;

    BatchShift(Dense cells, int clusters) {
        this.cells = cells;
        corrected = cells;
        sizes = new float[clusters];
        preference = new float[clusters];
        membership = Dense.zeros(0, clusters);
        sums = Dense.zeros(clusters, cells.columns());
        wholeShift = Dense.zeros(1, cells.columns());
    }

    Dense corrected() {
        return corrected;
    }

    void assign(BatchReference reference) {
        int clusters = sizes.length;
        Dense scores = Algebra.timesTransposed(
                corrected.unitRows(), reference.centres().unitRows().scaled(SHARPNESS));
        float[] inverses = new float[scores.rows()];
        Dense ones = Dense.row(Sinkhorn.uniform(clusters)).scaled(clusters);
        for (int cell = 0; cell < scores.rows(); cell++) {
            int at = cell * clusters;
            Kernels.BEST.addScaled(1, preference, 0, scores.values(), at, clusters);
            Kernels.BEST.exp(scores.values(), at, clusters, -Kernels.BEST.max(scores.values(), at, clusters));
            inverses[cell] = 1 / scores.dot(cell, ones, 0);
        }
        membership = scores.scaleRows(inverses);
        sums = Algebra.transposedTimes(membership, cells);
        float[] shares = membership.columnMeans();
        for (int cluster = 0; cluster < clusters; cluster++) {
            sizes[cluster] = shares[cluster] * cells.rows();
            // Harmony's diversity term: a batch shuns the clusters that it already crowds.
            float expected = reference.shares()[cluster] * cells.rows();
            preference[cluster] =
                    (preference[cluster] + 2 * (float) Math.log((expected + 1) / (expected + sizes[cluster] + 1))) / 2;
        }
    }

    /** Adds each cluster's cells, with the batch's whole shift taken out. */
    void addTo(Dense totals, float[] totalSizes) {
        totals.addInPlace(1, sums);
        for (int cluster = 0; cluster < sizes.length; cluster++) {
            totals.addToRow(cluster, -sizes[cluster], wholeShift, 0);
            totalSizes[cluster] += sizes[cluster];
        }
    }

    void move(BatchReference reference) {
        Dense excess = sums.copy();
        excess.addInPlace(-1, reference.centres().scaleRows(sizes));
        wholeShift = Dense.row(excess.columnMeans()).scaled((float) sizes.length / cells.rows());
        float[] inverses = new float[sizes.length];
        for (int cluster = 0; cluster < sizes.length; cluster++) {
            excess.addToRow(cluster, PRIOR_CELLS, wholeShift, 0);
            inverses[cluster] = -1 / (sizes[cluster] + PRIOR_CELLS);
        }
        corrected = Algebra.times(membership, excess.scaleRows(inverses));
        corrected.addInPlace(1, cells);
    }
}
