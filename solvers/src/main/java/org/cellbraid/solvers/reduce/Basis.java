package org.cellbraid.solvers.reduce;

import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.intake.FeatureKind;
import org.cellbraid.solvers.matrix.Algebra;
import org.cellbraid.solvers.matrix.ColumnMoments;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.parallel.Parallel;

/**
 * Takes any cell of a modality to its reduced coordinates: principal components of genes and proteins, latent semantic
 * indexing of peaks. A few columns that are coordinates already are passed through.
 *
 * @param id differs between any two fits, so that coordinates can be stored under it
 * @param chosen the features that the loadings have rows for
 * @param scales what each chosen feature is multiplied by
 * @param means the chosen features' means, once scaled
 * @param depthEffect what a unit of log depth adds to each coordinate, and is taken out again
 */
public record Basis(
        String id,
        FeatureSpace features,
        Normalization normalization,
        int[] chosen,
        float[] scales,
        float[] means,
        Dense loadings,
        float meanLogDepth,
        float[] depthEffect) {

    private static final int DIMENSIONS = 48;
    private static final int MOST_UNREDUCED_COLUMNS = 128;
    private static final float RIDGE = 0.1f;

    /** A basis, and the normalised values of the cells that it was fitted on. */
    public record Fitted(Basis basis, SparseRows values) {}

    public static Fitted fit(FeatureSpace space, Selection selection, long seed) {
        int[] sampleOfCell = selection.sampleOfCell();
        int[] measuredIn = new int[space.size()];
        for (int i = 0; i < selection.samples().size(); i++) {
            int cells = selection.places().get(i).length;
            selection.samples().get(i).measured().stream().forEach(feature -> measuredIn[feature] += cells);
        }
        boolean[] usable = FeatureChoice.usable(space.kind(), measuredIn, sampleOfCell.length);
        List<Selection.Block> blocks = selection.read();
        Normalization normalization = Normalization.fit(space.kind(), blocks, measuredIn, usable);
        SparseRows values = normalization.apply(blocks);
        blocks.clear();
        if (space.kind() == FeatureKind.COORDINATES && space.size() <= MOST_UNREDUCED_COLUMNS) {
            return new Fitted(identity(space, normalization), values);
        }

        ColumnMoments moments = ColumnMoments.of(values);
        int[] chosen = FeatureChoice.choose(space.kind(), moments, measuredIn, usable);
        if (chosen.length < 2) {
            throw new BadInputException(
                    selection.samples().get(0).checked().sample().source()
                            + ": fewer than two features vary from cell to cell, so there is nothing to align by");
        }
        float[] scales = new float[chosen.length];
        float[] means = new float[chosen.length];
        boolean standardise = space.kind() == FeatureKind.GENES || space.kind() == FeatureKind.PROTEINS;
        for (int i = 0; i < chosen.length; i++) {
            // Half-way standardisation: strong markers still lead, but do not drown the rest.
            scales[i] = standardise ? (float) Math.pow(moments.variance(chosen[i], measuredIn[chosen[i]]), -0.25) : 1;
            means[i] = scales[i] * (float) moments.mean(chosen[i], measuredIn[chosen[i]]);
        }
        CentredMatrix matrix = new CentredMatrix(
                scaled(values, Indices.placesOf(chosen, space.size()), scales),
                sampleOfCell,
                SparseRows.stack(
                        chosen.length,
                        selection.samples().stream()
                                .map(sample ->
                                        SparseRows.of(new Dense(1, chosen.length, masked(means, chosen, sample))))
                                .toList()));
        Dense loadings = RandomizedSvd.rightVectors(matrix, DIMENSIONS, seed);

        Dense logDepths = logDepths(values);
        float[] depthEffect = new float[loadings.columns()];
        if (space.kind() == FeatureKind.PEAKS) {
            Dense centred = logDepths.centred();
            float spread = (float) Math.pow(centred.norm(), 2) + 1e-3f;
            depthEffect = matrix.times(loadings)
                    .weightedRowSum(centred.scaled(1 / spread).values());
        }
        float meanLogDepth = logDepths.columnMeans()[0];
        return new Fitted(
                new Basis(newId(), space, normalization, chosen, scales, means, loadings, meanLogDepth, depthEffect),
                values);
    }

    private static Basis identity(FeatureSpace space, Normalization normalization) {
        int size = space.size();
        Dense loadings = Dense.zeros(size, size);
        float[] ones = new float[size];
        for (int i = 0; i < size; i++) {
            loadings.set(i, i, 1);
            ones[i] = 1;
        }
        return new Basis(
                newId(), space, normalization, Indices.all(size), ones, new float[size], loadings, 0, new float[size]);
    }

    private static String newId() {
        return UUID.randomUUID().toString();
    }

    /** The coordinates of the sample's kept cells, from its counts read block by block. */
    public Dense project(LocatedSample sample) {
        int[] slots = Indices.placesOf(chosen, features.size());
        Dense weights = loadingsFor(sample);
        float[] centre = weights.weightedRowSum(means);
        Dense depthRow = new Dense(1, depthEffect.length, depthEffect);
        Dense result = Dense.zeros(sample.cells(), loadings.columns());
        Parallel.forRanges(sample.cells(), sample.blockRows(), (from, to) -> {
            SparseRows rows = normalization.apply(
                    sample.read(IntStream.range(from, to).toArray()),
                    sample.checked().values());
            Dense scores = scaled(rows, slots, scales).times(weights).minusRow(centre);
            float[] logDepths = logDepths(rows).values();
            for (int row = 0; row < scores.rows(); row++) {
                scores.addToRow(row, meanLogDepth - logDepths[row], depthRow, 0);
                result.copyRow(from + row, scores, row);
            }
        });
        return result;
    }

    /** Least squares on the features that the sample measured, so that a missing one does not count as a zero. */
    private Dense loadingsFor(LocatedSample sample) {
        if (Arrays.stream(chosen).allMatch(sample.measured()::get)) {
            return loadings;
        }
        float[] ones = new float[chosen.length];
        Arrays.fill(ones, 1);
        Dense seen = loadings.scaleRows(masked(ones, chosen, sample));
        return Algebra.times(
                seen,
                Algebra.power(Algebra.transposedTimes(seen, seen), RIDGE, -1).scaled(1 + RIDGE));
    }

    private static float[] masked(float[] values, int[] chosen, LocatedSample sample) {
        float[] result = new float[values.length];
        for (int i = 0; i < result.length; i++) {
            result[i] = sample.measured().get(chosen[i]) ? values[i] : 0;
        }
        return result;
    }

    private static SparseRows scaled(SparseRows rows, int[] slots, float[] scales) {
        SparseRows result = rows.mapColumns(slots, scales.length);
        for (int p = 0, end = (int) result.entries(); p < end; p++) {
            result.values()[p] *= scales[result.indices()[p]];
        }
        return result;
    }

    private static Dense logDepths(SparseRows rows) {
        float[] logs = new float[rows.rows()];
        for (int row = 0; row < logs.length; row++) {
            logs[row] = (float) Math.log(1 + rows.starts()[row + 1] - rows.starts()[row]);
        }
        return new Dense(logs.length, 1, logs);
    }
}
