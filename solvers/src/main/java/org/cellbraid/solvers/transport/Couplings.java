package org.cellbraid.solvers.transport;

import org.cellbraid.solvers.matrix.Algebra;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.SparseRows;

/** Reads and makes matrices of transported mass. */
public final class Couplings {
    private Couplings() {}

    /** The coupling that pairs at random. */
    public static Dense independent(float[] p, float[] q) {
        Dense coupling = Dense.zeros(p.length, q.length);
        Dense row = Dense.row(q);
        for (int i = 0; i < p.length; i++) {
            coupling.addToRow(i, p[i], row, 0);
        }
        return coupling;
    }

    public static float[] rowMasses(Dense coupling) {
        return coupling.weightedColumnSum(Dense.filled(coupling.columns(), 1));
    }

    public static float[] columnMasses(Dense coupling) {
        return coupling.weightedRowSum(Dense.filled(coupling.rows(), 1));
    }

    /** Rows that add up to one. A row without mass stays zero. */
    public static Dense conditional(Dense coupling) {
        return coupling.scaleRows(inverses(rowMasses(coupling)));
    }

    /** The barycentric projection: for each row, the mean of the columns' points under its mass. */
    public static Dense barycentres(Dense coupling, Dense points) {
        return Algebra.times(coupling, points).scaleRows(inverses(rowMasses(coupling)));
    }

    /** The mass between groups of rows and groups of columns, given as matrices of groups by members. */
    public static Dense between(SparseRows rowGroups, Dense coupling, SparseRows columnGroups) {
        return columnGroups.times(rowGroups.times(coupling).transpose()).transpose();
    }

    /** A coupling of some rows and columns, among all of them. */
    public static Dense padded(Dense coupling, int[] rows, int allRows, int[] columns, int allColumns) {
        if (rows.length == allRows && columns.length == allColumns) {
            return coupling;
        }
        Dense padded = Dense.zeros(allRows, allColumns);
        for (int i = 0; i < rows.length; i++) {
            for (int j = 0; j < columns.length; j++) {
                padded.set(rows[i], columns[j], coupling.get(i, j));
            }
        }
        return padded;
    }

    public static double total(float[] masses) {
        double total = 0;
        for (float mass : masses) {
            total += mass;
        }
        return total;
    }

    /** The masses, scaled to add up to one. */
    public static float[] normalised(float[] masses) {
        return Dense.row(masses).scaled((float) (1 / total(masses))).values();
    }

    private static float[] inverses(float[] masses) {
        float[] inverses = new float[masses.length];
        for (int i = 0; i < masses.length; i++) {
            inverses[i] = masses[i] >= Float.MIN_NORMAL ? 1 / masses[i] : 0;
        }
        return inverses;
    }
}
