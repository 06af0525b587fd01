package org.cellbraid.solvers.kernels;

import org.slf4j.LoggerFactory;

/** The loops in which the time goes. Arrays are addressed by offset, so that callers never copy rows. */
public interface Kernels {
    /** The fastest implementation that this JVM can run. */
    Kernels BEST = choose();

    /** {@link #innerProducts} takes rows this many at a time. */
    int TILE_ROWS = 4;

    /** The columns of a panel, which holds a point in each column. */
    int PANEL_WIDTH = 32;

    /** A row of bits has a multiple of this many words. */
    int BIT_WORDS = 8;

    /** {@link #exp} raises lower exponents to this one, which keeps later products clear of slow denormal floats. */
    float LEAST_EXPONENT = -50f;

    float dot(float[] a, int aFrom, float[] b, int bFrom, int length);

    /** Adds {@code factor * x} to {@code y}. */
    void addScaled(float factor, float[] x, int xFrom, float[] y, int yFrom, int length);

    /** Multiplies {@code x} by the factor, and returns the sum of its absolute differences from {@code y} after that. */
    float scaleAndCompare(float factor, float[] x, float[] y, int from, int length);

    /** Multiplies each of {@code x.length} values of {@code y} by the factor and by its own {@code x}. */
    void multiply(float factor, float[] x, float[] y, int yFrom);

    /** Replaces each value by the root of its magnitude. */
    void roots(float[] x);

    /** Writes {@code out[row]}, the inner product of each of these rows of a matrix with {@code x}. */
    void dotRows(float[] matrix, int from, int to, float[] x, float[] out);

    /** Adds each of these rows of a matrix, times {@code weights[row]}, to the sum. */
    void addRows(float[] matrix, int from, int to, float[] weights, float[] sum);

    /** Writes the union of these rows of bits, each of which has {@code words} words. */
    void uniteRows(int[] rows, long[] bits, int words, long[] out, int outFrom);

    /** Adds the amount to those values whose bit is set, counting from the lowest bit of the first word. */
    void addWhereSet(float amount, long[] bits, int firstWord, float[] y, int yFrom, int length);

    float max(float[] x, int from, int length);

    /** Replaces each {@code x} by {@code exp(x + shift)}, for exponents below 88. */
    void exp(float[] x, int from, int length, float shift);

    /** Writes the sum of {@code weights[p] * dense[rows[p]]} over {@code from <= p < to}: one sparse row's product. */
    void combineRows(int[] rows, float[] weights, int from, int to, float[] dense, int width, float[] out, int outFrom);

    /**
     * Writes the inner products of some rows with a panel's points, as the rows of another panel. The last rows are
     * rounded up to {@link #TILE_ROWS}, for which both arrays must have room.
     */
    void innerProducts(float[] rows, int from, int to, int dimensions, float[] panel, float[] out);

    /**
     * Sorts each row of a panel of scores into the columns of {@code best}, which fall from top to bottom. A score's
     * label goes to the same place in {@code bestLabels}, as the bits of a float, so that one mask moves both. Among equal
     * scores the earlier stays ahead.
     *
     * @param labels from {@code from} up to {@code to}, one for each row of the scores
     */
    void keepGreatest(float[] scores, int[] labels, int from, int to, float[] best, float[] bestLabels);

    /** Adds to each column's sum one for each score of a panel above that column's bar, and takes one off for each below. */
    void addSigns(float[] scores, int rows, float[] bars, float[] sums);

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
