package org.cellbraid.solvers.epochs;

import org.cellbraid.solvers.batch.Spread;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.reduce.Basis;
import org.cellbraid.solvers.reduce.LocatedSample;

/** Tells whether a new sample holds a population that a basis and its sketch have not seen. */
public final class Novelty {
    private static final int COMPONENTS = 8;
    private static final double LEAST_SPIKE = 1.4;
    private static final double FEWEST_CELLS = 8;

    private Novelty() {}

    /** @param projected the sample's cells in the basis, before any batch correction, which would hide what is new */
    public static boolean isPresent(Basis basis, LocatedSample sample, Dense projected, Dense sketch) {
        // In a sample of one population nothing can stand out, so it may be new as a whole.
        return !Spread.of(projected).spans(Spread.of(sketch)) || hasSpike(basis.unexplained(sample, COMPONENTS));
    }

    /** What the basis leaves over is noise, whose leading components are about equally strong, unless a group stands out. */
    private static boolean hasSpike(Dense scores) {
        if (scores.columns() < COMPONENTS) {
            return false;
        }
        float[] scales = scores.columnScales();
        double fourths = 0;
        for (int cell = 0; cell < scores.rows(); cell++) {
            fourths += Math.pow(scores.get(cell, 0) / scales[0], 4);
        }
        // One odd cell makes a spike too; this ratio is the number of cells that carry the component.
        double carriers = (double) scores.rows() * scores.rows() / fourths;
        return Math.pow(scales[0] / scales[COMPONENTS - 1], 2) >= LEAST_SPIKE && carriers >= FEWEST_CELLS;
    }
}
