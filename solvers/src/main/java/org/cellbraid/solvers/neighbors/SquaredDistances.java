package org.cellbraid.solvers.neighbors;

import org.cellbraid.solvers.matrix.Algebra;
import org.cellbraid.solvers.matrix.Dense;

/** Squared Euclidean distances between all rows of two matrices. */
public final class SquaredDistances {
    private SquaredDistances() {}

    public static Dense between(Dense left, Dense right) {
        return Algebra.timesTransposed(lifted(left, -2, 0), lifted(right, 1, 1));
    }

    /** Appends the squared length and a one, in an order that lets one inner product add both lengths. */
    private static Dense lifted(Dense points, float scale, int place) {
        Dense lifted = points.scaled(scale).withColumns(points.columns() + 2);
        for (int row = 0; row < points.rows(); row++) {
            lifted.set(row, points.columns() + place, points.dot(row, points, row));
            lifted.set(row, points.columns() + 1 - place, 1);
        }
        return lifted;
    }
}
