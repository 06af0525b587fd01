package org.cellbraid.solvers.kernels;

import java.util.Arrays;

/** The kernels as ordinary loops: the fallback, and the reference in tests. */
final class PlainKernels implements Kernels {
    @Override
    public float dot(float[] a, int aFrom, float[] b, int bFrom, int length) {
        float even = 0;
        float odd = 0;
        int i = 0;
        for (; i + 1 < length; i += 2) {
            even += a[aFrom + i] * b[bFrom + i];
            odd += a[aFrom + i + 1] * b[bFrom + i + 1];
        }
        return even + odd + (i < length ? a[aFrom + i] * b[bFrom + i] : 0);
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
            x[i] = (float) Math.exp(Math.max(LEAST_EXPONENT, x[i] + shift));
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
}
