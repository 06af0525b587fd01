package org.cellbraid.solvers.kernels;

import java.util.Arrays;

/** The kernels as ordinary loops: the fallback, and the reference in tests. */
final class PlainKernels implements Kernels {
    private static final int LONG_ROW = 64;

    /** The exponential at every step of 1 / 32, between which three terms of its series reach a float's precision. */
    private static final int STEPS = 32;

    private static final float[] EXPONENTIALS = new float[STEPS * (89 - (int) LEAST_EXPONENT)];

    static {
        double value = Math.exp(LEAST_EXPONENT);
        double factor = Math.exp(1.0 / STEPS);
        for (int step = 0; step < EXPONENTIALS.length; step++, value *= factor) {
            EXPONENTIALS[step] = (float) value;
        }
    }

    @Override
    public float dot(float[] a, int aFrom, float[] b, int bFrom, int length) {
        int i = length - length % LONG_ROW;
        float even = i == 0 ? 0 : dotByEights(a, aFrom, b, bFrom, i);
        float odd = 0;
        for (; i + 1 < length; i += 2) {
            even += a[aFrom + i] * b[bFrom + i];
            odd += a[aFrom + i + 1] * b[bFrom + i + 1];
        }
        return even + odd + (i < length ? a[aFrom + i] * b[bFrom + i] : 0);
    }

    /** Eight sums that do not wait for one another. */
    private static float dotByEights(float[] x, int xFrom, float[] y, int yFrom, int length) {
        float a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0;
        for (int i = xFrom, shift = yFrom - xFrom; i < xFrom + length; i += 8) {
            a += x[i] * y[i + shift];
            b += x[i + 1] * y[i + shift + 1];
            c += x[i + 2] * y[i + shift + 2];
            d += x[i + 3] * y[i + shift + 3];
            e += x[i + 4] * y[i + shift + 4];
            f += x[i + 5] * y[i + shift + 5];
            g += x[i + 6] * y[i + shift + 6];
            h += x[i + 7] * y[i + shift + 7];
        }
        return a + b + c + d + e + f + g + h;
    }

    @Override
    public void addScaled(float factor, float[] x, int xFrom, float[] y, int yFrom, int length) {
        for (int i = 0; i < length; i++) {
            y[yFrom + i] += factor * x[xFrom + i];
        }
    }

    @Override
    public float scaleAndCompare(float factor, float[] x, float[] y, int from, int length) {
        float sum = 0;
        for (int i = from; i < from + length; i++) {
            x[i] *= factor;
            sum += Math.abs(x[i] - y[i]);
        }
        return sum;
    }

    @Override
    public void multiply(float factor, float[] x, float[] y, int yFrom) {
        for (int i = 0; i < x.length; i++) {
            y[yFrom + i] *= factor * x[i];
        }
    }

    @Override
    public void roots(float[] x) {
        for (int i = 0; i < x.length; i++) {
            x[i] = (float) Math.sqrt(Math.abs(x[i]));
        }
    }

    @Override
    public void dotRows(float[] matrix, int from, int to, float[] x, float[] out) {
        for (int row = from; row < to; row++) {
            out[row] = dot(matrix, row * x.length, x, 0, x.length);
        }
    }

    @Override
    public void addRows(float[] matrix, int from, int to, float[] weights, float[] sum) {
        for (int row = from; row < to; row++) {
            addScaled(weights[row], matrix, row * sum.length, sum, 0, sum.length);
        }
    }

    @Override
    public void uniteRows(int[] rows, long[] bits, int words, long[] out, int outFrom) {
        Arrays.fill(out, outFrom, outFrom + words, 0);
        for (int row : rows) {
            for (int word = 0; word < words; word++) {
                out[outFrom + word] |= bits[row * words + word];
            }
        }
    }

    @Override
    public void addWhereSet(float amount, long[] bits, int firstWord, float[] y, int yFrom, int length) {
        float[] amounts = {0, amount};
        for (int i = 0; i < length; i++) {
            y[yFrom + i] += amounts[(int) (bits[firstWord + i / Long.SIZE] >>> i) & 1];
        }
    }

    @Override
    public float max(float[] x, int from, int length) {
        float max = Float.NEGATIVE_INFINITY;
        for (int i = from; i < from + length; i++) {
            max = Math.max(max, x[i]);
        }
        return max;
    }

    @Override
    public void exp(float[] x, int from, int length, float shift) {
        for (int i = from; i < from + length; i++) {
            float sum = x[i] + shift;
            float exponent = sum < LEAST_EXPONENT ? LEAST_EXPONENT : sum;
            int step = Math.min((int) ((exponent - LEAST_EXPONENT) * STEPS), EXPONENTIALS.length - 1);
            float rest = exponent - (LEAST_EXPONENT + (float) step / STEPS);
            x[i] = EXPONENTIALS[step] * (1 + rest * (1 + rest * (0.5f + rest * (1f / 6))));
        }
    }

    @Override
    public void combineRows(
            int[] rows, float[] weights, int from, int to, float[] dense, int width, float[] out, int outFrom) {
        Arrays.fill(out, outFrom, outFrom + width, 0);
        for (int p = from; p < to; p++) {
            addScaled(weights[p], dense, rows[p] * width, out, outFrom, width);
        }
    }

    @Override
    public void innerProducts(float[] rows, int from, int to, int dimensions, float[] panel, float[] out) {
        for (int row = from; row < to; row++) {
            for (int column = 0; column < PANEL_WIDTH; column += 8) {
                eightProducts(
                        rows, row * dimensions, dimensions, panel, column, out, (row - from) * PANEL_WIDTH + column);
            }
        }
    }

    /** Sums that stay in registers and do not wait for one another. */
    private static void eightProducts(
            float[] rows, int first, int dimensions, float[] panel, int column, float[] out, int at) {
        float a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0;
        for (int i = 0; i < dimensions; i++) {
            float value = rows[first + i];
            int place = i * PANEL_WIDTH + column;
            a += value * panel[place];
            b += value * panel[place + 1];
            c += value * panel[place + 2];
            d += value * panel[place + 3];
            e += value * panel[place + 4];
            f += value * panel[place + 5];
            g += value * panel[place + 6];
            h += value * panel[place + 7];
        }
        System.arraycopy(new float[] {a, b, c, d, e, f, g, h}, 0, out, at, 8);
    }

    @Override
    public void keepGreatest(float[] scores, int[] labels, int from, int to, float[] best, float[] bestLabels) {
        for (int at = 0; at < (to - from) * PANEL_WIDTH; at++) {
            int place = best.length - PANEL_WIDTH + at % PANEL_WIDTH;
            if (scores[at] > best[place]) {
                for (; place >= PANEL_WIDTH && scores[at] > best[place - PANEL_WIDTH]; place -= PANEL_WIDTH) {
                    best[place] = best[place - PANEL_WIDTH];
                    bestLabels[place] = bestLabels[place - PANEL_WIDTH];
                }
                best[place] = scores[at];
                bestLabels[place] = Float.intBitsToFloat(labels[from + at / PANEL_WIDTH]);
            }
        }
    }

    @Override
    public void addSigns(float[] scores, int rows, float[] bars, float[] sums) {
        for (int at = 0; at < rows * PANEL_WIDTH; at++) {
            sums[at % PANEL_WIDTH] += Math.signum(scores[at] - bars[at % PANEL_WIDTH]);
        }
    }
}
