package org.cellbraid.solvers.kernels;

import static org.cellbraid.solvers.kernels.Kernels.PANEL_WIDTH;
import static org.cellbraid.solvers.kernels.Kernels.TILE_ROWS;
import static org.cellbraid.solvers.kernels.Lanes.LANES;
import static org.cellbraid.solvers.kernels.Lanes.SPECIES;
import static org.cellbraid.solvers.kernels.Lanes.all;
import static org.cellbraid.solvers.kernels.Lanes.load;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;

/** The vector kernels of neighbour searches, which keep one query in each lane. */
final class VectorPanels {

    private VectorPanels() {}

    static void innerProducts(float[] rows, int from, int to, int dimensions, float[] panel, float[] out) {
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

    static void keepGreatest(float[] scores, int[] labels, int from, int to, float[] best, float[] bestLabels) {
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

    static void addSigns(float[] scores, int rows, float[] bars, float[] sums) {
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
