package org.cellbraid.solvers.pipeline;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.neighbors.KMeans;
import org.cellbraid.solvers.neighbors.NearestNeighbors;
import org.cellbraid.solvers.neighbors.Neighbors;
import org.cellbraid.solvers.parallel.Parallel;
import org.cellbraid.solvers.reduce.LocatedSample;
import org.cellbraid.solvers.reduce.Selection;

/**
 * Ranks cells for a sketch that keeps rare populations: a cell comes earlier the smaller its group and the further it
 * lies out. Its luck depends on its place in its sample alone, so successive sketches share most of their cells.
 *
 * @param rarities for each group, what its cells' keys are multiplied by
 * @param spreads each group's mean squared distance to its centre
 */
record GeometricSketch(Dense centres, float[] rarities, float[] spreads) {
    private static final int GROUPS = 64;
    private static final int FITTED_CELLS = 8_000;

    static GeometricSketch fit(Dense cells, long seed) {
        Dense directions =
                cells.select(Indices.draw(cells.rows(), FITTED_CELLS, seed)).unitRows();
        Dense centres = KMeans.fit(directions, Math.min(GROUPS, 1 + cells.rows() / 50), 5, seed)
                .centres();
        Neighbors nearest = NearestNeighbors.exact(directions, centres, 1);
        int[][] members = Indices.groups(nearest.indices(), centres.rows());
        float[] rarities = new float[members.length];
        float[] spreads = new float[members.length];
        for (int group = 0; group < members.length; group++) {
            rarities[group] = (float) Math.sqrt(1 + members[group].length);
            spreads[group] = (float) Arrays.stream(members[group])
                    .mapToDouble(cell -> nearest.squaredDistance(cell, 0))
                    .average()
                    .orElse(0);
        }
        return new GeometricSketch(centres, rarities, spreads);
    }

    /** An exponential draw for each kept cell of the samples, as one column. */
    static Dense luck(List<LocatedSample> samples, long seed) {
        float[] draws = new float[Selection.cells(samples)];
        int cell = 0;
        for (LocatedSample sample : samples) {
            SplittableRandom random = new SplittableRandom(
                    31 * seed + sample.checked().sample().name().hashCode());
            for (int i = 0; i < sample.cells(); i++) {
                draws[cell++] = (float) random.nextExponential();
            }
        }
        return Dense.column(draws);
    }

    /** The rows of the cells whose luck over their weight is least, which are a weighted draw without replacement. */
    int[] choose(Dense cells, Dense luck, int size) {
        float[] keys = luck.values().clone();
        Parallel.forRanges(cells.rows(), 1 << 14, (from, to) -> {
            Neighbors nearest = NearestNeighbors.exact(cells.slice(from, to).unitRows(), centres, 1);
            for (int i = 0; i < to - from; i++) {
                int group = nearest.index(i, 0);
                keys[from + i] *=
                        rarities[group] / Math.max(1, nearest.squaredDistance(i, 0) / Math.max(spreads[group], 1e-6f));
            }
        });
        return Indices.least(keys.length, size, cell -> keys[cell]);
    }
}
