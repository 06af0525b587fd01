package org.cellbraid.solvers.pipeline;

import java.util.SplittableRandom;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.neighbors.KMeans;
import org.cellbraid.solvers.neighbors.NearestNeighbors;
import org.cellbraid.solvers.neighbors.Neighbors;

/** Draws cells so that rare populations stay: a cell is likelier the smaller its group and the further it lies out. */
final class GeometricSketch {
    private static final int GROUPS = 64;

    private GeometricSketch() {}

    /** At most {@code size} rows, in rising order. */
    static int[] choose(Dense cells, int size, long seed) {
        if (cells.rows() <= size) {
            return Indices.all(cells.rows());
        }
        Dense directions = cells.unitRows();
        Dense centres = KMeans.fit(directions.select(Indices.draw(cells.rows(), size, seed)), GROUPS, 6, seed)
                .centres();
        Neighbors nearest = NearestNeighbors.exact(directions, centres, 1);
        int[] sizes = new int[GROUPS];
        double[] spreads = new double[GROUPS];
        for (int cell = 0; cell < cells.rows(); cell++) {
            sizes[nearest.index(cell, 0)]++;
            spreads[nearest.index(cell, 0)] += nearest.squaredDistance(cell, 0);
        }
        SplittableRandom random = new SplittableRandom(seed);
        // The least of exponential draws divided by the weights are a weighted draw without replacement.
        return Indices.least(cells.rows(), size, cell -> {
            int group = nearest.index(cell, 0);
            double remoteness = nearest.squaredDistance(cell, 0) * sizes[group] / Math.max(spreads[group], 1e-12);
            return random.nextExponential() * Math.sqrt(sizes[group]) / Math.max(1, remoteness);
        });
    }
}
