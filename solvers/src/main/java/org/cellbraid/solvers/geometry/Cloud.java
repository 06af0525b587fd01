package org.cellbraid.solvers.geometry;

import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.neighbors.SquaredDistances;
import org.jspecify.annotations.Nullable;

/**
 * One side of a transport problem.
 *
 * @param hints for each point, how far it belongs to each hinted group; no columns where there are no hints
 */
public record Cloud(Dense points, Dense hints) {
    /** What pairing cells of two different groups costs, beside distortions that are mostly below a tenth of it. */
    private static final float HINT_COST = 0.1f;

    public int size() {
        return points.rows();
    }

    public Cloud select(int[] chosen) {
        return new Cloud(points.select(chosen), hints.select(chosen));
    }

    /** The fused term that the hints put on each pair of points, or null if there are none. */
    public @Nullable Dense costTo(Cloud other) {
        return hints.columns() == 0
                ? null
                : SquaredDistances.between(hints, other.hints).scaled(HINT_COST / 2);
    }
}
