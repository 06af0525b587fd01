package org.cellbraid.solvers.kernels;

import org.slf4j.LoggerFactory;

/** The loops in which the time goes. Arrays are addressed by offset, so that callers never copy rows. */
public interface Kernels {
    /** The fastest implementation that this JVM can run. */
    Kernels BEST = choose();

    /** Queries in one call of {@link #innerProducts}. */
    int TILE_ROWS = 4;

    /** A panel's width is a multiple of this. */
    int TILE_COLUMNS = 32;

    /** {@link #exp} raises lower exponents to this one, which keeps later products clear of slow denormal floats. */
    float LEAST_EXPONENT = -50f;

    float dot(float[] a, int aFrom, float[] b, int bFrom, int length);

    /** Adds {@code factor * x} to {@code y}. */
    void addScaled(float factor, float[] x, int xFrom, float[] y, int yFrom, int length);

    /** Multiplies {@code x} by the factor, and returns the sum of its absolute differences from {@code y} after that. */
    float scaleAndCompare(float factor, float[] x, float[] y, int from, int length);

    float max(float[] x, int from, int length);

    /** Replaces each {@code x} by {@code exp(x + shift)}, for exponents below 88. */
    void exp(float[] x, int from, int length, float shift);

    /** Writes the sum of {@code weights[p] * dense[rows[p]]} over {@code from <= p < to}: one sparse row's product. */
    void combineRows(int[] rows, float[] weights, int from, int to, float[] dense, int width, float[] out, int outFrom);

    /**
     * Writes {@link #TILE_ROWS} rows of {@code width} inner products, each plus its column's bias.
     *
     * @param queries {@link #TILE_ROWS} rows of {@code dimensions} values
     * @param panel {@code dimensions} rows of {@code width} values, a column for each target, then a row of biases
     */
    void innerProducts(float[] queries, int dimensions, float[] panel, int width, float[] out);

    /** The first index in {@code [from, to)} whose value exceeds the threshold, or {@code to}. */
    int nextAbove(float[] x, int from, int to, float threshold);

    private static Kernels choose() {
        try {
            return new VectorKernels();
        } catch (NoClassDefFoundError e) {
            LoggerFactory.getLogger(Kernels.class)
                    .info("Using plain loops, which are slower: start Java with --add-modules jdk.incubator.vector");
            return new PlainKernels();
        }
    }
}
