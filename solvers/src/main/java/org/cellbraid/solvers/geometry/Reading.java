package org.cellbraid.solvers.geometry;

import org.cellbraid.solvers.kernels.Kernels;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.transport.Couplings;

/**
 * One way to align two outlines.
 *
 * @param coupling groups by groups; those of a population that is left out have no mass
 * @param gap how much worse it fits than the best reading, as a share of that one's objective
 */
public record Reading(Dense coupling, double objective, double gap) {
    private static final float NO_MASS = 1e-6f;

    Reading withGap(double changed) {
        return new Reading(coupling, objective, changed);
    }

    Reading transposed() {
        return new Reading(coupling.transpose(), objective, gap);
    }

    /** Whether each group of the rows has a counterpart. */
    boolean[] matched() {
        float[] masses = Couplings.rowMasses(coupling);
        boolean[] matched = new boolean[masses.length];
        for (int group = 0; group < masses.length; group++) {
            matched[group] = masses[group] > NO_MASS;
        }
        return matched;
    }

    /**
     * For each group of the rows, how far apart the two readings put it: one is as far as two places drawn at random.
     * A place is known by its distances to all groups, so that mass which spreads out nearby hardly counts.
     */
    float[] shiftsFrom(Reading other, Outline target) {
        float[] roots = new float[target.groups()];
        for (int group = 0; group < roots.length; group++) {
            roots[group] = (float) Math.sqrt(target.weights()[group]);
        }
        Dense places = target.hops()
                .minusRow(target.hops().weightedRowSum(target.weights()))
                .scaleColumns(roots);
        double chance = Math.sqrt(2) * places.scaleRows(roots).norm() + Float.MIN_NORMAL;
        Dense change = Couplings.conditional(coupling);
        change.addInPlace(-1, Couplings.conditional(other.coupling));
        Dense moves = SparseRows.of(change).times(places);
        boolean[] here = matched();
        boolean[] there = other.matched();
        float[] shifts = new float[here.length];
        for (int group = 0; group < shifts.length; group++) {
            float moved = (float) (Math.sqrt(moves.dot(group, moves, group)) / chance);
            shifts[group] = here[group] != there[group] ? 1 : here[group] ? moved : 0;
        }
        return shifts;
    }

    /** The mean shift of the left side's cells. */
    double distanceFrom(Reading other, Outline left, Outline right) {
        return Kernels.BEST.dot(shiftsFrom(other, right), 0, left.weights(), 0, left.groups());
    }
}
