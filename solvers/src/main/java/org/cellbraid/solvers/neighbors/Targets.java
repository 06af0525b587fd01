package org.cellbraid.solvers.neighbors;

import org.cellbraid.solvers.kernels.Kernels;
import org.cellbraid.solvers.matrix.Dense;

/**
 * The points among which neighbours are sought. The nearest is the one with the greatest {@code q.t - |t|² / 2}, so each
 * row ends in that last term, and each query in a one.
 *
 * @param lifted with spare rows, since products are taken a few rows at a time
 * @param numbers what each row is called in the result
 */
record Targets(Dense lifted, int[] numbers) {
    static Targets of(Dense points, int[] chosen) {
        Dense lifted = Dense.zeros(chosen.length + Kernels.TILE_ROWS - 1, points.columns() + 1);
        for (int row = 0; row < chosen.length; row++) {
            System.arraycopy(
                    points.values(),
                    chosen[row] * points.columns(),
                    lifted.values(),
                    row * lifted.columns(),
                    points.columns());
            lifted.set(row, points.columns(), -points.dot(chosen[row], points, chosen[row]) / 2);
        }
        return new Targets(lifted, chosen);
    }

    int size() {
        return numbers.length;
    }
}
