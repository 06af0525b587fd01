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
    public void innerProducts(float[] queries, int dimensions, float[] panel, int width, float[] out) {
        for (int query = 0; query < TILE_ROWS; query++) {
            System.arraycopy(panel, dimensions * width, out, query * width, width);
            for (int d = 0; d < dimensions; d++) {
                addScaled(queries[query * dimensions + d], panel, d * width, out, query * width, width);
            }
        }
    }

    @Override
    public int nextAbove(float[] x, int from, int to, float threshold) {
        int i = from;
        while (i < to && x[i] <= threshold) {
            i++;
        }
        return i;
    }
}
