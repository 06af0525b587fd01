package org.cellbraid.solvers.reduce;

import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.intake.FeatureKind;
import org.cellbraid.solvers.matrix.Algebra;
import org.cellbraid.solvers.matrix.ColumnMoments;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.parallel.Parallel;
import org.cellbraid.solvers.transport.Sinkhorn;
import org.jspecify.annotations.Nullable;

/**
 * Takes any cell of a modality to its reduced coordinates: principal components of genes and proteins, latent semantic
 * indexing of peaks. A few columns that are coordinates already are passed through.
 *
 * @param id differs between any two fits, so that coordinates can be stored under it
 * @param loadings orthonormal columns, with a row for each chosen feature
 * @param depthEffect what a unit of log depth adds to each coordinate, and is taken out again
 */
public record Basis(
        String id,
        FeatureSpace features,
        Normalization normalization,
        FeatureChoice choice,
        Dense loadings,
        float meanLogDepth,
        float[] depthEffect,
        Shrinkage shrinkage) {

    private static final int DIMENSIONS = 48;
    private static final int MOST_UNREDUCED_COLUMNS = 128;
    private static final int MOST_CELLS = 20_000;
    private static final long MOST_ENTRIES = 20_000_000;
    private static final int FEWEST_CELLS = 4_000;
    private static final int EXAMINED_CELLS = 2_000;
    private static final float RIDGE = 0.1f;

    /** @param values the normalised values of the cells, if the basis was fitted on all of them */
    public record Fitted(Basis basis, @Nullable SparseRows values) {}

    /** Fits on an even draw of the cells: fewer where they are deep, so that time and memory are bounded. */
    public static Fitted fit(FeatureSpace space, List<LocatedSample> samples, long seed) {
        int cells = Selection.cells(samples);
        int[] drawn = Indices.draw(cells, Selection.affordable(samples, MOST_ENTRIES, FEWEST_CELLS, MOST_CELLS), seed);
        Selection selection = Selection.of(samples, drawn);
        int[] measuredIn = selection.measuredIn();
        boolean[] usable = FeatureChoice.usable(space.kind(), measuredIn, drawn.length);
        List<Selection.Block> blocks = selection.read();
        Normalization normalization = Normalization.fit(space.kind(), blocks, measuredIn, usable);
        SparseRows values = normalization.apply(blocks);
        blocks.clear();
        SparseRows all = drawn.length == cells ? values : null;
        String id = UUID.randomUUID().toString();
        if (space.kind() == FeatureKind.COORDINATES && space.size() <= MOST_UNREDUCED_COLUMNS) {
            return new Fitted(
                    new Basis(
                            id,
                            space,
                            normalization,
                            FeatureChoice.all(space.size()),
                            Dense.identity(space.size()),
                            0,
                            new float[space.size()],
                            Shrinkage.none(space.size())),
                    all);
        }

        ColumnMoments moments = ColumnMoments.of(values);
        FeatureChoice choice = FeatureChoice.of(space.kind(), moments, measuredIn, usable);
        if (choice.size() < 2) {
            throw new BadInputException(samples.get(0).checked().sample().source()
                    + ": fewer than two features vary from cell to cell, so there is nothing to align by");
        }
        Dense logDepths = logDepths(values);
        CentredMatrix matrix = new CentredMatrix(
                choice.applyInPlace(all == null ? values : values.read(0, cells)),
                selection.sampleOfCell(),
                Dense.column(choice.means()),
                Parallel.map(samples.size(), i -> choice.missingFrom(samples.get(i))));
        RandomizedSvd.Components components = RandomizedSvd.leading(matrix, DIMENSIONS, seed);
        Dense loadings = components.vectors();
        Shrinkage shrinkage = Shrinkage.of(selection, choice.sumOfSquares(moments, measuredIn), components.squares());
        float[] depthEffect = new float[loadings.columns()];
        if (space.kind() == FeatureKind.PEAKS) {
            Dense centred = logDepths.centred();
            float spread = (float) Math.pow(centred.norm(), 2) + 1e-3f;
            depthEffect = matrix.times(loadings)
                    .weightedRowSum(centred.scaled(1 / spread).values());
        }
        return new Fitted(
                new Basis(
                        id, space, normalization, choice, loadings, logDepths.columnMeans()[0], depthEffect, shrinkage),
                all);
    }

    /** The features that the basis was fitted on, in rising order. */
    public int[] chosen() {
        return choice.features();
    }

    /** The coordinates of the sample's kept cells, from its counts read block by block. */
    public Dense project(LocatedSample sample) {
        int[] missing = choice.missingFrom(sample);
        float[] means = choice.means().clone();
        Arrays.stream(missing).forEach(feature -> means[feature] = 0);
        float[] centre = loadings.weightedRowSum(means);
        Dense scores = Dense.zeros(sample.cells(), loadings.columns());
        float[] logDepths = new float[sample.cells()];
        Parallel.forRanges(sample.cells(), sample.blockRows(), (from, to) -> {
            SparseRows rows = normalization.apply(
                    sample.read(Indices.range(from, to)), sample.checked().values());
            System.arraycopy(logDepths(rows).values(), 0, logDepths, from, to - from);
            float[] block =
                    choice.applyInPlace(rows).times(loadings).minusRow(centre).values();
            System.arraycopy(block, 0, scores.values(), from * scores.columns(), block.length);
        });
        shrinkage.undoInPlace(sample, scores);
        Dense result = missing.length == 0 ? scores : Algebra.times(scores, leastSquares(missing));
        Dense depthRow = Dense.row(depthEffect);
        for (int row = 0; row < result.rows(); row++) {
            result.addToRow(row, meanLogDepth - logDepths[row], depthRow, 0);
        }
        return result;
    }

    /** Turns inner products into a fit to the measured features, so that a missing one does not count as a zero. */
    private Dense leastSquares(int[] missing) {
        Dense unseen = loadings.select(missing);
        Dense seen = Dense.identity(loadings.columns());
        seen.addInPlace(-1, Algebra.transposedTimes(unseen, unseen));
        return Algebra.power(seen, RIDGE, -1).scaled(1 + RIDGE);
    }

    /**
     * The leading components of what the basis does not explain in some of a sample's cells, as those cells' scores.
     * There are fewer if the cells or the features are too few to tell.
     */
    public Dense unexplained(LocatedSample sample, int components) {
        int[] places = Indices.draw(sample.cells(), EXAMINED_CELLS, 0);
        if (Math.min(places.length, choice.size()) < 2 * (loadings.columns() + components)) {
            return Dense.zeros(places.length, 0);
        }
        SparseRows rows = Selection.of(List.of(sample), places).normalised(normalization);
        Dense depths = logDepths(rows).centred();
        SparseRows chosen = choice.applyInPlace(rows);
        // A shift of the whole sample is a batch effect, and depth bends the coordinates: both count as explained.
        Dense ones = Dense.row(Sinkhorn.uniform(places.length));
        Dense explained = Dense.stack(List.of(
                ones,
                depths.transpose(),
                depths.scaleRows(depths.values()).transpose(),
                chosen.times(loadings).transpose()));
        return RandomizedSvd.scoresOutside(
                chosen, Algebra.qr(explained.transpose()).basis(), components);
    }

    private static Dense logDepths(SparseRows rows) {
        float[] logs = new float[rows.rows()];
        for (int row = 0; row < logs.length; row++) {
            logs[row] = (float) Math.log(1 + rows.starts()[row + 1] - rows.starts()[row]);
        }
        return Dense.column(logs);
    }
}
