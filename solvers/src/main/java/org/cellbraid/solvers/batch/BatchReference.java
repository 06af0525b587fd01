package org.cellbraid.solvers.batch;

import java.util.List;
import java.util.stream.IntStream;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.neighbors.KMeans;
import org.cellbraid.solvers.parallel.Parallel;
import org.cellbraid.solvers.transport.Sinkhorn;

/**
 * Soft clusters onto which each batch is moved, after Harmony (Korsunsky and others 2019) and Symphony (Kang and others
 * 2021). A batch gets one shift as a whole and a smaller one for each cluster. A population that one batch alone has
 * forms its own clusters, and so only follows its batch's shift.
 *
 * <p>A shift is known to be technical only if different populations share it. A batch of one population, such as a
 * sorted one, gives no such evidence: it would be laid on its nearest relative, so it is left where it is.
 *
 * @param spread that of the most varied batch
 */
public record BatchReference(Dense centres, float[] shares, Spread spread) {
    private static final int MOST_CLUSTERS = 48;
    private static final int CELLS_IN_A_CLUSTER = 60;
    private static final int FIT_ROUNDS = 16;
    private static final int PLACE_ROUNDS = 10;

    /** Fits the clusters on batches of reduced cells, correcting each batch against them in turn. */
    public static BatchReference fit(List<Dense> batches, long seed) {
        List<Spread> spreads = Parallel.map(batches.size(), batch -> Spread.of(batches.get(batch)));
        // A small batch may look varied by chance, so its claim is discounted.
        int widest = Indices.ofLeast(
                batches.size(),
                batch -> -spreads.get(batch).covariance().norm()
                        / (1 + 50.0 / batches.get(batch).rows()));
        Spread spread = spreads.get(widest);
        List<Dense> broad = IntStream.range(0, batches.size())
                .filter(batch -> spreads.get(batch).spans(spread))
                .mapToObj(batches::get)
                .toList();
        Dense all = Dense.stack(broad);
        Dense start = KMeans.fit(all.unitRows(), Math.min(MOST_CLUSTERS, 1 + all.rows() / CELLS_IN_A_CLUSTER), 6, seed)
                .centres();
        BatchReference reference = new BatchReference(start, Sinkhorn.uniform(start.rows()), spread);
        List<BatchShift> shifts =
                broad.stream().map(cells -> new BatchShift(cells, start.rows())).toList();
        for (int round = 0; round < (shifts.size() > 1 ? FIT_ROUNDS : 3); round++) {
            BatchReference previous = reference;
            Parallel.forEach(shifts.size(), batch -> shifts.get(batch).assign(previous));
            BatchReference pooled = previous.pool(shifts, all.rows());
            Parallel.forEach(shifts.size(), batch -> shifts.get(batch).move(pooled));
            reference = pooled;
        }
        return reference;
    }

    private BatchReference pool(List<BatchShift> shifts, int cells) {
        Dense sums = Dense.zeros(centres.rows(), centres.columns());
        float[] sizes = new float[centres.rows()];
        shifts.forEach(shift -> shift.addTo(sums, sizes));
        float[] inverses = new float[sizes.length];
        for (int cluster = 0; cluster < sizes.length; cluster++) {
            inverses[cluster] = 1 / Math.max(sizes[cluster], 1e-6f);
            sizes[cluster] /= cells;
        }
        return new BatchReference(sums.scaleRows(inverses), sizes, spread);
    }

    /** One batch's cells, moved onto the reference. The cost depends on that batch alone. */
    public Dense correct(Dense batch) {
        if (!Spread.of(batch).spans(spread)) {
            return batch;
        }
        BatchShift shift = new BatchShift(batch, centres.rows());
        for (int round = 0; round < PLACE_ROUNDS; round++) {
            shift.assign(this);
            shift.move(this);
        }
        return shift.corrected();
    }
}
