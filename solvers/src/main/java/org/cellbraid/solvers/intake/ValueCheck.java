package org.cellbraid.solvers.intake;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoublePredicate;
import org.cellbraid.solvers.input.Values;
import org.cellbraid.solvers.matrix.CellMatrix;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;

/** Tells counts from values that are normalised already, by a few rows. */
public final class ValueCheck {
    private static final int EXAMINED = 200;

    /** Logarithms and z-scores are all but never this large. */
    private static final float LARGE = 30;

    private static final double SHARE_OF_LARGE = 0.005;

    private ValueCheck() {}

    /** The only rows that the intake checks read. */
    public static int[] examinedRows(int rows) {
        return Indices.draw(rows, EXAMINED, 0);
    }

    static Values of(CellMatrix matrix, FeatureKind kind, List<String> notes) {
        SparseRows rows = matrix.select(examinedRows(matrix.rows()));
        float[] values = Arrays.copyOf(rows.values(), (int) rows.entries());
        if (areWholeCounts(values)) {
            return Values.COUNTS;
        }
        if (kind != FeatureKind.PEAKS
                && count(values, value -> value < 0) == 0
                && count(values, value -> value > LARGE) > SHARE_OF_LARGE * values.length) {
            notes.add(
                    "the values are fractions too large to be logarithms, so they are taken as counts; --values overrules this");
            return Values.COUNTS;
        }
        notes.add("the values are taken to be normalised already, and are used as they are; --values overrules this");
        return Values.NORMALISED;
    }

    /** Counts are never negative and mostly whole: some pipelines share a read out among genes. */
    public static boolean areWholeCounts(float[] values) {
        int nonzero = count(values, value -> value != 0);
        int fractions = count(values, value -> value != Math.rint(value));
        // The base-2 logarithm of one plus a count is mostly whole too.
        boolean logarithms = fractions > 0
                && count(
                                values,
                                value -> value > LARGE
                                        || Math.abs(Math.pow(2, value) - Math.rint(Math.pow(2, value)))
                                                > 0.001 * Math.pow(2, value))
                        == 0;
        return count(values, value -> value < 0) == 0 && 2L * fractions <= nonzero && !logarithms;
    }

    private static int count(float[] values, DoublePredicate test) {
        int count = 0;
        for (float value : values) {
            count += test.test(value) ? 1 : 0;
        }
        return count;
    }
}
