package org.cellbraid.solvers.batch;

import org.cellbraid.solvers.kernels.Kernels;
import org.cellbraid.solvers.matrix.Algebra;
import org.cellbraid.solvers.matrix.Dense;

/** How a set of cells varies: the covariance of their reduced coordinates. */
public record Spread(Dense covariance) {
    private static final double LEAST_BREADTH = 0.1;

    public static Spread of(Dense cells) {
        Dense centred = cells.centred();
        return new Spread(Algebra.transposedTimes(centred, centred).scaled(1f / cells.rows()));
    }

    /** Whether these cells vary along the directions that tell the others' populations apart, as one population does not. */
    public boolean spans(Spread others) {
        float[] theirs = others.covariance.values();
        return Kernels.BEST.dot(covariance.values(), 0, theirs, 0, theirs.length)
                >= LEAST_BREADTH * Math.pow(others.covariance.norm(), 2);
    }
}
