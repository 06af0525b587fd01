package org.cellbraid.solvers.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.junit.jupiter.api.Test;

/** The vector kernels against plain loops, at lengths that leave every kind of tail. */
class KernelsTest {
    private final Kernels plain = new PlainKernels();
    private final Kernels vector = Kernels.BEST;

    @Test
    void vectorsAreUsedWhereverTheirModuleIs() {
        assertThat(Kernels.BEST instanceof PlainKernels)
                .isEqualTo(ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty());
    }

    private static float[] random(int length, long seed) {
        return Dense.gaussian(1, length, seed).values();
    }

    @Property(tries = 200, seed = "1")
    void rowLoopsAgree(@ForAll @IntRange(max = 200) int length, @ForAll @IntRange(max = 3) int from) {
        float[] x = random(length + from, 1);
        float[] y = random(length + from, 2);
        float[] z = y.clone();

        assertThat(vector.dot(x, from, y, 0, length)).isCloseTo(plain.dot(x, from, y, 0, length), within(1e-3f));
        assertThat(vector.max(x, from, length)).isEqualTo(plain.max(x, from, length));

        vector.addScaled(0.3f, x, from, y, 0, length);
        plain.addScaled(0.3f, x, from, z, 0, length);
        assertThat(vector.scaleAndCompare(2, y, x, from, length))
                .isCloseTo(plain.scaleAndCompare(2, z, x, from, length), within(1e-2f));
        assertThat(y).containsExactly(z, within(1e-5f));
    }

    @Property(tries = 100, seed = "1")
    void matrixLoopsAgree(
            @ForAll @IntRange(min = 1, max = 11) int rows, @ForAll @IntRange(min = 1, max = 100) int width) {
        List<float[]> results = new ArrayList<>();
        for (Kernels kernels : List.of(plain, vector)) {
            float[] matrix = random(rows * width, 1);
            float[] products = new float[rows];
            float[] sum = random(width, 2);
            kernels.roots(matrix);
            kernels.multiply(0.5f, sum, matrix, (rows - 1) * width);
            kernels.dotRows(matrix, 1, rows, sum, products);
            kernels.addRows(matrix, 1, rows, products, sum);
            results.add(sum);
        }
        assertThat(results.get(1)).containsExactly(results.get(0), within(1e-3f));
    }

    @Property(tries = 100, seed = "1")
    void bitLoopsAgree(@ForAll @IntRange(max = 1024) int length) {
        int words = 2 * Kernels.BIT_WORDS;
        long[] bits = new SplittableRandom(length).longs(4L * words).toArray();
        for (Kernels kernels : List.of(plain, vector)) {
            long[] union = new long[1 + words];
            float[] marks = new float[1 + length];
            kernels.uniteRows(new int[] {3, 1}, bits, words, union, 1);
            kernels.addWhereSet(-0.3f, union, 1, marks, 1, length);
            BitSet all = BitSet.valueOf(bits);
            for (int i = 0; i < length; i++) {
                boolean set = all.get(3 * words * Long.SIZE + i) || all.get(words * Long.SIZE + i);
                assertThat(marks[1 + i]).isEqualTo(set ? -0.3f : 0);
            }
        }
    }

    @Test
    void expHasFloatPrecisionOverItsWholeRange() {
        float[] exponents = new float[15_001];
        for (int i = 0; i < exponents.length; i++) {
            exponents[i] = i / 100f - 70;
        }
        for (Kernels kernels : List.of(plain, vector)) {
            float[] values = exponents.clone();
            kernels.exp(values, 0, values.length, 1.5f);
            for (int i = 0; i < values.length; i++) {
                assertThat(values[i] / Math.exp(Math.max(Kernels.LEAST_EXPONENT, exponents[i] + 1.5f)))
                        .isCloseTo(1, within(1e-6));
            }
        }
    }

    @Test
    void scoresAreCountedAgainstTheirColumnsBar() {
        float[] scores = random(5 * Kernels.PANEL_WIDTH, 1);
        float[] bars = Arrays.copyOf(scores, Kernels.PANEL_WIDTH);
        float[] expected = random(bars.length, 2);
        float[] actual = expected.clone();
        plain.addSigns(scores, 4, bars, expected);
        vector.addSigns(scores, 4, bars, actual);
        assertThat(actual).containsExactly(expected);
    }

    @Property(tries = 150, seed = "1")
    void sparseProductsAgree(@ForAll @IntRange(min = 1, max = 150) int width) {
        int[] rows = {4, 0, 2, 7, 2};
        float[] expected = random(width + 1, 3);
        float[] actual = expected.clone();

        plain.combineRows(rows, random(5, 1), 1, 5, random(8 * width, 2), width, expected, 1);
        vector.combineRows(rows, random(5, 1), 1, 5, random(8 * width, 2), width, actual, 1);

        assertThat(actual).containsExactly(expected, within(1e-4f));
    }

    @Property(tries = 40, seed = "1")
    void innerProductsAgree(
            @ForAll @IntRange(min = 1, max = 50) int dimensions, @ForAll @IntRange(min = 1, max = 3) int tiles) {
        int count = tiles * Kernels.TILE_ROWS;
        float[] rows = random((1 + count) * dimensions, 1);
        float[] panel = random(dimensions * Kernels.PANEL_WIDTH, 2);
        float[] expected = new float[count * Kernels.PANEL_WIDTH];
        float[] actual = expected.clone();
        plain.innerProducts(rows, 1, 1 + count, dimensions, panel, expected);
        vector.innerProducts(rows, 1, 1 + count, dimensions, panel, actual);
        assertThat(actual).containsExactly(expected, within(1e-4f));
    }

    @Property(tries = 40, seed = "1")
    void theGreatestAreKeptInOrderWithTheirLabels(@ForAll @IntRange(min = 1, max = 20) int k) {
        int width = Kernels.PANEL_WIDTH;
        float[] scores = random(40 * width, k);
        for (int i = 0; i < scores.length; i++) {
            scores[i] = Math.round(4 * scores[i]);
        }
        for (Kernels kernels : List.of(plain, vector)) {
            float[] best = new float[k * width];
            float[] labels = new float[k * width];
            Arrays.fill(best, Float.NEGATIVE_INFINITY);
            kernels.keepGreatest(scores, Indices.range(-2, 40), 2, 42, best, labels);
            for (int at = 0; at < best.length; at++) {
                int column = at % width;
                int row = Indices.sortedBy(40, each -> -scores[each * width + column])[at / width];
                assertThat(Float.floatToRawIntBits(labels[at])).isEqualTo(row);
                assertThat(best[at]).isEqualTo(scores[row * width + column]);
            }
        }
    }
}
