package org.cellbraid.solvers.kernels;

import static org.cellbraid.solvers.kernels.Lanes.LANES;
import static org.cellbraid.solvers.kernels.Lanes.SPECIES;
import static org.cellbraid.solvers.kernels.Lanes.all;
import static org.cellbraid.solvers.kernels.Lanes.load;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;

/** The product of a sparse row with a dense matrix, whose sums stay in registers. */
final class VectorSparse {
    private static final PlainKernels TAIL = new PlainKernels();

    private VectorSparse() {}

    static void combineRows(
            int[] rows, float[] weights, int from, int to, float[] dense, int width, float[] out, int outFrom) {
        int column = 0;
        for (; column <= width - 4 * LANES; column += 4 * LANES) {
            combineFour(rows, weights, from, to, dense, width, column, out, outFrom);
        }
        for (; column <= width - 3 * LANES; column += 3 * LANES) {
            combineThree(rows, weights, from, to, dense, width, column, out, outFrom);
        }
        for (; column <= width - LANES; column += LANES) {
            FloatVector sum = FloatVector.zero(SPECIES);
            for (int p = from; p < to; p++) {
                sum = load(dense, rows[p] * width + column).fma(all(weights[p]), sum);
            }
            sum.intoArray(out, outFrom + column);
        }
        if (column < width) {
            Arrays.fill(out, outFrom + column, outFrom + width, 0);
            for (int p = from; p < to; p++) {
                TAIL.addScaled(weights[p], dense, rows[p] * width + column, out, outFrom + column, width - column);
            }
        }
    }

    private static void combineFour(
            int[] rows, float[] weights, int from, int to, float[] dense, int width, int column, float[] out, int at) {
        FloatVector a = FloatVector.zero(SPECIES), b = a, c = a, d = a;
        for (int p = from; p < to; p++) {
            FloatVector weight = all(weights[p]);
            int row = rows[p] * width + column;
            a = load(dense, row).fma(weight, a);
            b = load(dense, row + LANES).fma(weight, b);
            c = load(dense, row + 2 * LANES).fma(weight, c);
            d = load(dense, row + 3 * LANES).fma(weight, d);
        }
        a.intoArray(out, at + column);
        b.intoArray(out, at + column + LANES);
        c.intoArray(out, at + column + 2 * LANES);
        d.intoArray(out, at + column + 3 * LANES);
    }

    private static void combineThree(
            int[] rows, float[] weights, int from, int to, float[] dense, int width, int column, float[] out, int at) {
        FloatVector a = FloatVector.zero(SPECIES), b = a, c = a;
        for (int p = from; p < to; p++) {
            FloatVector weight = all(weights[p]);
            int row = rows[p] * width + column;
            a = load(dense, row).fma(weight, a);
            b = load(dense, row + LANES).fma(weight, b);
            c = load(dense, row + 2 * LANES).fma(weight, c);
        }
        a.intoArray(out, at + column);
        b.intoArray(out, at + column + LANES);
        c.intoArray(out, at + column + 2 * LANES);
    }
}
