package org.cellbraid.solvers.kernels;

import static org.cellbraid.solvers.kernels.Lanes.LANES;
import static org.cellbraid.solvers.kernels.Lanes.SPECIES;
import static org.cellbraid.solvers.kernels.Lanes.addInOrder;
import static org.cellbraid.solvers.kernels.Lanes.all;
import static org.cellbraid.solvers.kernels.Lanes.load;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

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

    /** Apart, so that only geometry pays for loading these. */
    private static final class Bits {
        static final VectorSpecies<Long> WORDS = SPECIES.withLanes(long.class);
        static final VectorSpecies<Integer> INTS = SPECIES.withLanes(int.class);
        static final IntVector TO_SIGN = IntVector.broadcast(INTS, 31).addIndex(-1);
    }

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
    public void uniteRows(int[] rows, long[] bits, int words, long[] out, int outFrom) {
        for (int word = 0; word < words; word += Bits.WORDS.length()) {
            LongVector union = LongVector.zero(Bits.WORDS);
            for (int row : rows) {
                union = union.or(LongVector.fromArray(Bits.WORDS, bits, row * words + word));
            }
            union.intoArray(out, outFrom + word);
        }
    }

    @Override
    public void addWhereSet(float amount, long[] bits, int firstWord, float[] y, int yFrom, int length) {
        IntVector pattern = IntVector.broadcast(Bits.INTS, Float.floatToRawIntBits(amount));
        int i = 0;
        for (; i <= length - LANES; i += LANES) {
            // Each lane's bit goes to the sign, and from there over the whole lane.
            IntVector.broadcast(Bits.INTS, (int) (bits[firstWord + i / Long.SIZE] >>> i))
                    .lanewise(VectorOperators.LSHL, Bits.TO_SIGN)
                    .lanewise(VectorOperators.ASHR, 31)
                    .and(pattern)
                    .reinterpretAsFloats()
                    .add(load(y, yFrom + i))
                    .intoArray(y, yFrom + i);
        }
        for (; i < length; i++) {
            y[yFrom + i] += amount * (float) ((bits[firstWord + i / Long.SIZE] >>> i) & 1);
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
                tail.addScaled(weights[p], dense, rows[p] * width + column, out, outFrom + column, width - column);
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

    @Override
    public void innerProducts(float[] rows, int from, int to, int dimensions, float[] panel, float[] out) {
        for (int row = from; row < to; row += TILE_ROWS) {
            for (int column = 0; column < PANEL_WIDTH; column += 2 * LANES) {
                tile(rows, row * dimensions, dimensions, panel, column, out, (row - from) * PANEL_WIDTH + column);
            }
        }
    }

    /** Four rows by two vectors: eight independent sums hide the latency of a multiply-add and fit AVX2. */
    private static void tile(float[] rows, int first, int dimensions, float[] panel, int column, float[] out, int at) {
        FloatVector a0 = FloatVector.zero(SPECIES), a1 = a0, a2 = a0, a3 = a0, b0 = a0, b1 = a0, b2 = a0, b3 = a0;
        for (int d = 0; d < dimensions; d++) {
            FloatVector left = load(panel, d * PANEL_WIDTH + column);
            FloatVector right = load(panel, d * PANEL_WIDTH + column + LANES);
            FloatVector row = all(rows[first + d]);
            a0 = left.fma(row, a0);
            b0 = right.fma(row, b0);
            row = all(rows[first + dimensions + d]);
            a1 = left.fma(row, a1);
            b1 = right.fma(row, b1);
            row = all(rows[first + 2 * dimensions + d]);
            a2 = left.fma(row, a2);
            b2 = right.fma(row, b2);
            row = all(rows[first + 3 * dimensions + d]);
            a3 = left.fma(row, a3);
            b3 = right.fma(row, b3);
        }
        a0.intoArray(out, at);
        b0.intoArray(out, at + LANES);
        a1.intoArray(out, at + PANEL_WIDTH);
        b1.intoArray(out, at + PANEL_WIDTH + LANES);
        a2.intoArray(out, at + 2 * PANEL_WIDTH);
        b2.intoArray(out, at + 2 * PANEL_WIDTH + LANES);
        a3.intoArray(out, at + 3 * PANEL_WIDTH);
        b3.intoArray(out, at + 3 * PANEL_WIDTH + LANES);
    }

    @Override
    public void keepGreatest(float[] scores, int[] labels, int from, int to, float[] best, float[] bestLabels) {
        for (int column = 0; column < PANEL_WIDTH; column += LANES) {
            int bar = best.length - PANEL_WIDTH + column;
            int waiting = -1;
            for (int row = 0; row < to - from; row++) {
                if (!load(scores, row * PANEL_WIDTH + column)
                        .compare(VectorOperators.GT, load(best, bar))
                        .anyTrue()) {
                    continue;
                }
                if (waiting >= 0) {
                    insert(scores, waiting, row, labels, from, best, bestLabels, column);
                }
                waiting = waiting < 0 ? row : -1;
            }
            if (waiting >= 0) {
                insert(scores, waiting, waiting, labels, from, best, bestLabels, column);
            }
        }
    }

    /**
     * From the first place that a lane's score beats, each place takes what the one above it held. Stores are the limit,
     * so two rows go in at once; a row that is given twice goes in once.
     */
    private static void insert(
            float[] scores,
            int one,
            int other,
            int[] labels,
            int firstLabel,
            float[] best,
            float[] bestLabels,
            int column) {
        FloatVector first = load(scores, one * PANEL_WIDTH + column);
        FloatVector second =
                load(scores, other * PANEL_WIDTH + column).add(all(one == other ? Float.NEGATIVE_INFINITY : 0));
        FloatVector firstLabels = all(Float.intBitsToFloat(labels[firstLabel + one]));
        FloatVector secondLabels = all(Float.intBitsToFloat(labels[firstLabel + other]));
        FloatVector a = first, aLabels = firstLabels, b = second, bLabels = secondLabels;
        for (int place = column; place < best.length; place += PANEL_WIDTH) {
            FloatVector held = load(best, place);
            FloatVector heldLabels = load(bestLabels, place);
            VectorMask<Float> beaten = first.compare(VectorOperators.GT, held);
            FloatVector between = held.blend(a, beaten);
            FloatVector betweenLabels = heldLabels.blend(aLabels, beaten);
            a = first.blend(held, beaten);
            aLabels = firstLabels.blend(heldLabels, beaten);

            beaten = second.compare(VectorOperators.GT, between);
            between.blend(b, beaten).intoArray(best, place);
            betweenLabels.blend(bLabels, beaten).intoArray(bestLabels, place);
            b = second.blend(between, beaten);
            bLabels = secondLabels.blend(betweenLabels, beaten);
        }
    }

    @Override
    public void addSigns(float[] scores, int rows, float[] bars, float[] sums) {
        for (int column = 0; column < PANEL_WIDTH; column += LANES) {
            FloatVector bar = load(bars, column);
            FloatVector sum = load(sums, column);
            for (int row = 0; row < rows; row++) {
                FloatVector score = load(scores, row * PANEL_WIDTH + column);
                sum = all(0).blend(all(1), score.compare(VectorOperators.GT, bar))
                        .blend(all(-1), score.compare(VectorOperators.LT, bar))
                        .add(sum);
            }
            sum.intoArray(sums, column);
        }
    }
}
