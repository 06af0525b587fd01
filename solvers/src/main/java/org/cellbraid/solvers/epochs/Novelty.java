package org.cellbraid.solvers.epochs;

import java.util.List;
import java.util.stream.IntStream;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.neighbors.NearestNeighbors;
import org.cellbraid.solvers.neighbors.Neighbors;

/** Tells whether new cells hold a population that a sketch lacks. */
public final class Novelty {
    private static final int NEIGHBORS = 15;
    private static final int EXAMINED = 2_000;
    private static final double LEAST_SHARE = 0.01;

    private Novelty() {}

    /** In equally many new and known cells, those of a new population have none but each other for neighbours. */
    public static boolean isPresent(Dense cells, Dense sketch) {
        int count = Math.min(EXAMINED, Math.min(cells.rows(), sketch.rows()));
        Dense both = Dense.stack(List.of(
                cells.select(Indices.draw(cells.rows(), count, 0)),
                sketch.select(Indices.draw(sketch.rows(), count, 0))));
        Neighbors nearest = NearestNeighbors.among(both.unitRows(), NEIGHBORS);
        long apart = IntStream.range(0, count)
                .filter(cell -> IntStream.range(0, nearest.k()).allMatch(rank -> nearest.index(cell, rank) < count))
                .count();
        return apart >= Math.max(NEIGHBORS, LEAST_SHARE * count);
    }
}
