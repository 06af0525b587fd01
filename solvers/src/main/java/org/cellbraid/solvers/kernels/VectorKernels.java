package org.cellbraid.solvers.kernels;

import static org.cellbraid.solvers.kernels.Lanes.LANES;
import static org.cellbraid.solvers.kernels.Lanes.SPECIES;
import static org.cellbraid.solvers.kernels.Lanes.addInOrder;
import static org.cellbraid.solvers.kernels.Lanes.all;
import static org.cellbraid.solvers.kernels.Lanes.load;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;

/**
 * The kernels on the Vector API. They give the same bits interpreted and compiled, which {@code reduceLanes(ADD)} and
 * {@code lanewise(EXP)} do not promise, so neither is used. Sums start from {@code FloatVector.zero} itself: behind a
 * constant, or a helper that is not inlined, the compiler boxes them at every step.
 */
final class VectorKernels implements Kernels {
    /** Adding 1.5 * 2^23 rounds to a whole number and leaves that number in the low bits. */
    private static final FloatVector ROUNDER = all(12582912f);

    // Constants, because broadcasting them all inside one loop is more than the compiler will inline.
    private static final FloatVector LOG2_E = all(1.442695f);
    private static final FloatVector MINUS_LN2_HIGH = all(-355f / 512);
    private static final FloatVector MINUS_LN2_LOW = all(2.12194440e-4f);
    private static final FloatVector FLOOR = all(LEAST_EXPONENT);
    private static final FloatVector TAYLOR_1 = all(1);
    private static final FloatVector TAYLOR_2 = all(0.5f);
    private static final FloatVector TAYLOR_3 = all(1f / 6);
    private static final FloatVector TAYLOR_4 = all(1f / 24);
    private static final FloatVector TAYLOR_5 = all(1f / 120);
    private static final FloatVector TAYLOR_6 = all(1f / 720);

    private final PlainKernels tail = new PlainKernels();

    @Override
    public float dot(float[] a, int aFrom, float[] b, int bFrom, int length) {
        if (length < 4 * LANES) {
            return tail.dot(a, aFrom, b, bFrom, length);
        }
        FloatVector even = FloatVector.zero(SPECIES);
        FloatVector odd = FloatVector.zero(SPECIES);
        int i = 0;
        for (; i <= length - 2 * LANES; i += 2 * LANES) {
            even = load(a, aFrom + i).fma(load(b, bFrom + i), even);
            odd = load(a, aFrom + i + LANES).fma(load(b, bFrom + i + LANES), odd);
        }
        float[] lanes = new float[LANES];
        even.add(odd).intoArray(lanes, 0);
        return addInOrder(tail.dot(a, aFrom + i, b, bFrom + i, length - i), lanes, 0);
    }

    @Override
    public float scaleAndCompare(float factor, float[] x, float[] y, int from, int length) {
        FloatVector sum = FloatVector.zero(SPECIES);
        int i = from;
        for (; i <= from + length - LANES; i += LANES) {
            FloatVector scaled = load(x, i).mul(all(factor));
            scaled.intoArray(x, i);
            sum = sum.add(scaled.sub(load(y, i)).abs());
        }
        float[] lanes = new float[LANES];
        sum.intoArray(lanes, 0);
        return addInOrder(tail.scaleAndCompare(factor, x, y, i, from + length - i), lanes, 0);
    }

    @Override
    public void addScaled(float factor, float[] x, int xFrom, float[] y, int yFrom, int length) {
        FloatVector scale = all(factor);
        int i = 0;
        for (; i <= length - LANES; i += LANES) {
            load(x, xFrom + i).fma(scale, load(y, yFrom + i)).intoArray(y, yFrom + i);
        }
        tail.addScaled(factor, x, xFrom + i, y, yFrom + i, length - i);
    }

    @Override
    public void multiply(float factor, float[] x, float[] y, int yFrom) {
        FloatVector scale = all(factor);
        int i = 0;
        for (; i <= x.length - LANES; i += LANES) {
            load(x, i).mul(scale).mul(load(y, yFrom + i)).intoArray(y, yFrom + i);
        }
        for (; i < x.length; i++) {
            y[yFrom + i] *= factor * x[i];
        }
    }

    @Override
    public void roots(float[] x) {
        int i = 0;
        for (; i <= x.length - LANES; i += LANES) {
            load(x, i).abs().sqrt().intoArray(x, i);
        }
        for (; i < x.length; i++) {
            x[i] = (float) Math.sqrt(Math.abs(x[i]));
        }
    }

    @Override
    public void dotRows(float[] matrix, int from, int to, float[] x, float[] out) {
        int row = from;
        for (; row <= to - TILE_ROWS; row += TILE_ROWS) {
            dotFour(matrix, row, x, out);
        }
        for (; row < to; row++) {
            out[row] = dot(matrix, row * x.length, x, 0, x.length);
        }
    }

    /** Memory delivers four rows side by side much faster than one after another. */
    private void dotFour(float[] matrix, int row, float[] x, float[] out) {
        int width = x.length;
        int at = row * width;
        FloatVector a = FloatVector.zero(SPECIES), b = a, c = a, d = a;
        int i = 0;
        for (; i <= width - LANES; i += LANES) {
            FloatVector values = load(x, i);
            a = load(matrix, at + i).fma(values, a);
            b = load(matrix, at + width + i).fma(values, b);
            c = load(matrix, at + 2 * width + i).fma(values, c);
            d = load(matrix, at + 3 * width + i).fma(values, d);
        }
        float[] lanes = new float[TILE_ROWS * LANES];
        a.intoArray(lanes, 0);
        b.intoArray(lanes, LANES);
        c.intoArray(lanes, 2 * LANES);
        d.intoArray(lanes, 3 * LANES);
        for (int r = 0; r < TILE_ROWS; r++) {
            out[row + r] = addInOrder(tail.dot(matrix, at + r * width + i, x, i, width - i), lanes, r * LANES);
        }
    }

    @Override
    public void addRows(float[] matrix, int from, int to, float[] weights, float[] sum) {
        int row = from;
        for (; row <= to - TILE_ROWS; row += TILE_ROWS) {
            addFour(matrix, row, weights, sum);
        }
        for (; row < to; row++) {
            addScaled(weights[row], matrix, row * sum.length, sum, 0, sum.length);
        }
    }

    private void addFour(float[] matrix, int row, float[] weights, float[] sum) {
        int width = sum.length;
        int at = row * width;
        FloatVector a = all(weights[row]),
                b = all(weights[row + 1]),
                c = all(weights[row + 2]),
                d = all(weights[row + 3]);
        int i = 0;
        for (; i <= width - LANES; i += LANES) {
            FloatVector total = load(matrix, at + i).fma(a, load(sum, i));
            total = load(matrix, at + width + i).fma(b, total);
            total = load(matrix, at + 2 * width + i).fma(c, total);
            load(matrix, at + 3 * width + i).fma(d, total).intoArray(sum, i);
        }
        for (int r = 0; r < TILE_ROWS; r++) {
            tail.addScaled(weights[row + r], matrix, at + r * width + i, sum, i, width - i);
        }
    }

    @Override
    public float max(float[] x, int from, int length) {
        FloatVector max = all(Float.NEGATIVE_INFINITY);
        int i = 0;
        for (; i <= length - LANES; i += LANES) {
            max = max.max(load(x, from + i));
        }
        return Math.max(max.reduceLanes(VectorOperators.MAX), tail.max(x, from + i, length - i));
    }

    @Override
    public void exp(float[] x, int from, int length, float shift) {
        int i = 0;
        for (; i <= length - LANES; i += LANES) {
            // exp(e) = 2^n * exp(r), with n whole and |r| <= ln(2) / 2, where six Taylor terms reach float precision.
            FloatVector exponent = load(x, from + i).add(all(shift)).max(FLOOR);
            FloatVector rounded = exponent.fma(LOG2_E, ROUNDER);
            FloatVector n = rounded.sub(ROUNDER);
            FloatVector r = n.fma(MINUS_LN2_LOW, n.fma(MINUS_LN2_HIGH, exponent));
            r.fma(TAYLOR_6, TAYLOR_5)
                    .fma(r, TAYLOR_4)
                    .fma(r, TAYLOR_3)
                    .fma(r, TAYLOR_2)
                    .fma(r, TAYLOR_1)
                    .fma(r, TAYLOR_1)
                    .reinterpretAsInts()
                    .add(rounded.reinterpretAsInts().lanewise(VectorOperators.LSHL, 23))
                    .reinterpretAsFloats()
                    .intoArray(x, from + i);
        }
        tail.exp(x, from + i, length - i, shift);
    }

    @Override
    public void combineRows(
            int[] rows, float[] weights, int from, int to, float[] dense, int width, float[] out, int outFrom) {
        VectorSparse.combineRows(rows, weights, from, to, dense, width, out, outFrom);
    }

    @Override
    public void innerProducts(float[] rows, int from, int to, int dimensions, float[] panel, float[] out) {
        VectorPanels.innerProducts(rows, from, to, dimensions, panel, out);
    }

    @Override
    public void keepGreatest(float[] scores, int[] labels, int from, int to, float[] best, float[] bestLabels) {
        VectorPanels.keepGreatest(scores, labels, from, to, best, bestLabels);
    }

    @Override
    public void addSigns(float[] scores, int rows, float[] bars, float[] sums) {
        VectorPanels.addSigns(scores, rows, bars, sums);
    }

    @Override
    public void uniteRows(int[] rows, long[] bits, int words, long[] out, int outFrom) {
        VectorBits.uniteRows(rows, bits, words, out, outFrom);
    }

    @Override
    public void addWhereSet(float amount, long[] bits, int firstWord, float[] y, int yFrom, int length) {
        VectorBits.addWhereSet(amount, bits, firstWord, y, yFrom, length);
    }
}
