package org.cellbraid.solvers.scot;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.cellbraid.solvers.kernels.Kernels;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.neighbors.NearestNeighbors;
import org.cellbraid.solvers.neighbors.Neighbors;

/**
 * How well a modality's neighbour graph reflects it (sections 2.2 and 2.4).
 *
 * @param correlation the mean correlation of a cell with the mean of its k neighbours, itself left out
 */
record Neighborhood(int k, double correlation) {
    private static final List<Integer> CANDIDATES = List.of(10, 20, 30, 40, 50, 75, 100, 150);

    /** The best of the usual k, none of which is more than a fifth of the cells. */
    static Neighborhood best(Dense points) {
        return best(
                points,
                CANDIDATES.stream()
                        .map(k -> Math.min(k, points.rows() / 5))
                        .distinct()
                        .toList());
    }

    static Neighborhood at(Dense points, int k) {
        return best(points, List.of(k));
    }

    private static Neighborhood best(Dense points, List<Integer> ks) {
        Neighbors neighbors = NearestNeighbors.among(points, Collections.max(ks));
        // What all cells share would make any graph look good.
        Dense centred = points.centred();
        Dense directions = centred.unitRows();
        Dense sums = Dense.zeros(points.rows(), points.columns());
        List<Neighborhood> tried = new ArrayList<>();
        for (int k = 1; k <= neighbors.k(); k++) {
            for (int cell = 0; cell < points.rows(); cell++) {
                sums.addToRow(cell, 1, centred, neighbors.index(cell, k - 1));
            }
            if (ks.contains(k)) {
                float[] predicted = sums.unitRows().values();
                tried.add(new Neighborhood(
                        k, Kernels.BEST.dot(predicted, 0, directions.values(), 0, predicted.length) / points.rows()));
            }
        }
        return Collections.max(tried, Comparator.comparingDouble(Neighborhood::correlation));
    }
}
