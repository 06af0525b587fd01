package org.cellbraid.solvers.batch;

import java.util.List;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.neighbors.KMeans;
import org.cellbraid.solvers.parallel.Parallel;
import org.cellbraid.solvers.transport.Sinkhorn;

/**
 * Soft clusters onto which each batch is moved, after Harmony (Korsunsky and others 2019) and Symphony (Kang and others
 * 2021). A batch gets one shift as a whole and a smaller one for each cluster. A population that one batch alone has
 * forms its own clusters, and so only follows its batch's shift.
 */
public record BatchReference(Dense centres, float[] shares) {
    private static final int MOST_CLUSTERS = 48;
    private static final int CELLS_IN_A_CLUSTER = 60;
    private static final int FIT_ROUNDS = 12;
    private static final int PLACE_ROUNDS = 8;

    /** Fits the clusters on batches of reduced cells, correcting each batch against them in turn. */
    public static BatchReference fit(List<Dense> batches, long seed) {
        Dense all = Dense.stack(batches);
        int clusters = Math.max(2, Math.min(MOST_CLUSTERS, all.rows() / CELLS_IN_A_CLUSTER));
        BatchReference reference =
                new BatchReference(KMeans.fit(all.unitRows(), clusters, 8, seed).centres(), Sinkhorn.uniform(clusters));
        List<BatchShift> shifts =
                batches.stream().map(cells -> new BatchShift(cells, clusters)).toList();
        for (int round = 0; round < FIT_ROUNDS; round++) {
            BatchReference previous = reference;
            Parallel.forEach(shifts.size(), batch -> shifts.get(batch).assign(previous));
            BatchReference pooled = pool(shifts, clusters, all.columns());
            Parallel.forEach(shifts.size(), batch -> shifts.get(batch).move(pooled));
            reference = pooled;
        }
        return reference;
    }

    private static BatchReference pool(List<BatchShift> shifts, int clusters, int dimensions) {
        Dense sums = Dense.zeros(clusters, dimensions);
        float[] sizes = new float[clusters];
        shifts.forEach(shift -> shift.addTo(sums, sizes));
        float cells = new Dense(clusters, 1, sizes).columnMeans()[0] * clusters;
        float[] inverses = new float[clusters];
        float[] shares = new float[clusters];
        for (int cluster = 0; cluster < clusters; cluster++) {
            inverses[cluster] = 1 / Math.max(sizes[cluster], 1e-6f);
            shares[cluster] = sizes[cluster] / cells;
        }
        return new BatchReference(sums.scaleRows(inverses), shares);
    }

    /** One batch's cells, moved onto the reference. The cost depends on that batch alone. */
    public Dense correct(Dense batch) {
        BatchShift shift = new BatchShift(batch, centres.rows());
        for (int round = 0; round < PLACE_ROUNDS; round++) {
            shift.assign(this);
            shift.move(this);
        }
        return shift.corrected();
    }
}
