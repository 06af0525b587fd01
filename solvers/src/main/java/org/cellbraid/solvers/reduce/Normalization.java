package org.cellbraid.solvers.reduce;

import java.util.List;
import java.util.stream.IntStream;
import org.cellbraid.solvers.input.Values;
import org.cellbraid.solvers.intake.FeatureKind;
import org.cellbraid.solvers.kernels.Kernels;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.parallel.Parallel;

/**
 * Makes cells of different depth comparable. Genes: scaled to the median depth, then log1p. Peaks: log1p, weighted by
 * rarity, rows of unit length. Proteins: the centred log-ratio.
 *
 * @param depth the depth to which genes are scaled
 * @param weights for genes, one if a gene counts toward depth; for peaks, log(1 + cells / cells with the peak)
 */
public record Normalization(FeatureKind kind, float depth, float[] weights) {
    private static final float[] SMALL_LOGS = new float[256];

    static {
        for (int count = 0; count < SMALL_LOGS.length; count++) {
            SMALL_LOGS[count] = (float) Math.log1p(count);
        }
    }

    /** @param measuredIn for each feature, how many of the cells it was measured in */
    static Normalization fit(FeatureKind kind, List<Selection.Block> blocks, int[] measuredIn, boolean[] usable) {
        float[] weights = new float[measuredIn.length];
        if (kind == FeatureKind.PEAKS) {
            int[] open = new int[weights.length];
            for (Selection.Block block : blocks) {
                countEntries(block.rows(), open);
            }
            for (int peak = 0; peak < weights.length; peak++) {
                weights[peak] = (float) Math.log(1 + Math.max(1.0, measuredIn[peak]) / Math.max(1, open[peak]));
            }
            return new Normalization(kind, 0, weights);
        }
        for (int feature = 0; feature < weights.length; feature++) {
            weights[feature] = usable[feature] ? 1 : 0;
        }
        double[] depths = blocks.stream()
                .filter(block -> block.values() == Values.COUNTS)
                .map(Selection.Block::rows)
                .flatMapToDouble(
                        rows -> IntStream.range(0, rows.rows()).mapToDouble(row -> depthOf(rows, row, weights)))
                .sorted()
                .toArray();
        return new Normalization(
                kind, depths.length == 0 ? 1e4f : (float) Math.max(1, depths[depths.length / 2]), weights);
    }

    private static void countEntries(SparseRows rows, int[] counts) {
        for (int p = 0, end = (int) rows.entries(); p < end; p++) {
            counts[rows.indices()[p]]++;
        }
    }

    SparseRows apply(List<Selection.Block> blocks) {
        return SparseRows.stack(
                weights.length,
                Parallel.map(
                        blocks.size(),
                        i -> apply(blocks.get(i).rows(), blocks.get(i).values())));
    }

    /** Normalises the rows, in place where it can. */
    SparseRows apply(SparseRows rows, Values values) {
        if (kind == FeatureKind.PROTEINS && values == Values.COUNTS) {
            return centredLogRatios(rows.toDense());
        }
        for (int row = 0; row < rows.rows(); row++) {
            if (kind == FeatureKind.PEAKS) {
                weighPeaks(rows, row, values == Values.COUNTS);
            } else if (values == Values.COUNTS) {
                scaleGenes(rows, row);
            }
        }
        return rows;
    }

    private void scaleGenes(SparseRows rows, int row) {
        float[] values = rows.values();
        double scale = depth / Math.max(1, depthOf(rows, row, weights));
        float ofOne = (float) Math.log(1 + scale);
        float ofTwo = (float) Math.log(1 + 2 * scale);
        for (int p = rows.starts()[row]; p < rows.starts()[row + 1]; p++) {
            // Most counts are one or two.
            values[p] = values[p] == 1
                    ? ofOne
                    : values[p] == 2 ? ofTwo : (float) Math.log(1 + Math.max(0, values[p]) * scale);
        }
    }

    private void weighPeaks(SparseRows rows, int row, boolean counts) {
        float[] values = rows.values();
        int from = rows.starts()[row];
        int to = rows.starts()[row + 1];
        for (int p = from; p < to && counts; p++) {
            values[p] = log1p(values[p]) * weights[rows.indices()[p]];
        }
        float scale = (float)
                (1 / Math.sqrt(Math.max(Kernels.BEST.dot(values, from, values, from, to - from), Float.MIN_NORMAL)));
        for (int p = from; p < to; p++) {
            values[p] *= scale;
        }
    }

    private static SparseRows centredLogRatios(Dense counts) {
        for (int i = 0; i < counts.values().length; i++) {
            counts.values()[i] = log1p(counts.values()[i]);
        }
        return SparseRows.of(counts.transpose().centred().transpose());
    }

    private static float depthOf(SparseRows rows, int row, float[] weights) {
        float sum = 0;
        for (int p = rows.starts()[row]; p < rows.starts()[row + 1]; p++) {
            sum += rows.values()[p] * weights[rows.indices()[p]];
        }
        return sum;
    }

    private static float log1p(float count) {
        int whole = (int) count;
        return whole == count && whole >= 0 && whole < SMALL_LOGS.length
                ? SMALL_LOGS[whole]
                : (float) Math.log1p(Math.max(0, count));
    }
}
