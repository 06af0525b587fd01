package org.cellbraid.solvers.place;

import java.util.List;
import java.util.Optional;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.method.Status;
import org.cellbraid.solvers.neighbors.NearestNeighbors;
import org.cellbraid.solvers.neighbors.Neighbors;

/**
 * The best counterparts of one modality's cells among another's. Unmatched cells have none and are none.
 *
 * @param cells places among the first modality's cells
 * @param counterparts a row for each of those, with weights on the second modality's cells, the greatest first
 */
public record Matches(PlacedCells from, PlacedCells to, int[] cells, SparseRows counterparts) {
    private static final int COUNTERPARTS = 3;

    /** For every ordered pair of modalities. */
    public static List<Matches> among(List<PlacedCells> modalities) {
        return modalities.stream()
                .flatMap(from -> modalities.stream()
                        .filter(to -> !to.modality().equals(from.modality()))
                        .flatMap(to -> between(from, to, COUNTERPARTS).stream()))
                .toList();
    }

    public static Optional<Matches> between(PlacedCells from, PlacedCells to, int counterparts) {
        int[] cells = Indices.where(from.size(), cell -> from.statuses()[cell] != Status.UNMATCHED);
        int[] targets = Indices.where(to.size(), cell -> to.statuses()[cell] != Status.UNMATCHED);
        if (cells.length == 0 || targets.length == 0) {
            return Optional.empty();
        }
        Neighbors nearest = NearestNeighbors.search(
                from.embedding().select(cells), to.embedding().select(targets), counterparts);
        return Optional.of(
                new Matches(from, to, cells, nearest.weights(targets.length).mapColumns(targets, to.size())));
    }
}
