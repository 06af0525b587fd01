package org.cellbraid.solvers.map;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import org.cellbraid.solvers.input.CellId;
import org.cellbraid.solvers.matrix.Algebra;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.method.Verdict;
import org.cellbraid.solvers.neighbors.NearestNeighbors;
import org.cellbraid.solvers.neighbors.Neighbors;
import org.cellbraid.solvers.pipeline.Model;

/**
 * A 2-D map of a model's shared space that keeps neighbourhoods. It is fitted on a bounded set of landmark cells, and
 * any other cell is placed among its nearest landmarks.
 *
 * @param landmarks cells in the shared space
 * @param positions the same cells on the map
 */
public record CellMap(Dense landmarks, Dense positions) {
    private static final int MOST_LANDMARKS = 7_000;
    private static final int PLACING_NEIGHBORS = 4;

    /** Equally many cells of each modality's sketch, where it has enough; absent if the model has no embedding. */
    public static Optional<Dense> landmarksOf(Model model, long seed) {
        if (model.verdict() == Verdict.UNSUPPORTED) {
            return Optional.empty();
        }
        int share = MOST_LANDMARKS / model.modalities().size();
        return Optional.of(Dense.stack(model.modalities().stream()
                .map(modality -> drawn(modality, share, seed))
                .toList()));
    }

    /** The draw goes by cells' names, so that from one epoch to the next most landmarks are the same cells. */
    private static Dense drawn(Model.Modality modality, int most, long seed) {
        List<CellId> cells = modality.placement().cells();
        return modality.placement()
                .fit()
                .embedding()
                .select(Indices.least(
                        cells.size(),
                        most,
                        cell -> new SplittableRandom(seed
                                        + Objects.hash(
                                                modality.name(),
                                                cells.get(cell).sample(),
                                                cells.get(cell).barcode()))
                                .nextDouble()));
    }

    /** A new map, started from the first two principal components so that its broad layout means something. */
    public static CellMap fit(Dense landmarks, long seed) {
        Dense centred = landmarks.centred();
        Dense start = Algebra.times(
                centred,
                Algebra.svd(Algebra.transposedTimes(centred, centred)).right().withColumns(2));
        return new CellMap(
                landmarks,
                Umap.FRESH.layOut(
                        landmarks, start.scaled(Umap.SPREAD / Math.max(start.columnScales()[0], 1e-12f)), seed));
    }

    /** The map of the next model, whose space has been rotated onto this one's. It moves only where the cells did. */
    public CellMap next(Dense nextLandmarks, long seed) {
        Dense start = place(nextLandmarks.withColumns(landmarks.columns()));
        return new CellMap(nextLandmarks, Umap.CONTINUED.layOut(nextLandmarks, start, seed));
    }

    /** The positions of cells of the shared space. A cell's position does not depend on the other cells given. */
    public Dense place(Dense cells) {
        Neighbors nearest = NearestNeighbors.exact(cells, landmarks, PLACING_NEIGHBORS);
        Dense placed = Dense.zeros(cells.rows(), 2);
        float[] weights = new float[nearest.k()];
        for (int cell = 0; cell < cells.rows(); cell++) {
            int first = nearest.index(cell, 0);
            float total = 0;
            for (int rank = 0; rank < weights.length; rank++) {
                int other = nearest.index(cell, rank);
                float dx = positions.get(other, 0) - positions.get(first, 0);
                float dy = positions.get(other, 1) - positions.get(first, 1);
                // Landmarks on another island count for little, or the cell would land in the sea between the two.
                float apart = 1 + dx * dx + dy * dy;
                weights[rank] = 1 / ((nearest.squaredDistance(cell, rank) + 1e-12f) * apart * apart);
                total += weights[rank];
            }
            for (int rank = 0; rank < weights.length; rank++) {
                placed.addToRow(cell, weights[rank] / total, positions, nearest.index(cell, rank));
            }
        }
        return placed;
    }
}
