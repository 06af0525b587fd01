package org.cellbraid.solvers.neighbors;

import java.util.Arrays;
import org.cellbraid.solvers.kernels.Kernels;
import org.cellbraid.solvers.matrix.Dense;

/** Each query's best targets so far, best first. Threads may fill the lists of different queries at once. */
final class Shortlists {
    private final int k;
    private final int[] targets;
    private final float[] scores;

    Shortlists(int queries, int k) {
        this.k = k;
        targets = new int[Math.multiplyExact(queries, k)];
        scores = new float[targets.length];
        Arrays.fill(scores, Float.NEGATIVE_INFINITY);
    }

    /** Offers {@code count} targets, whose scores start at {@code from} and whose numbers start at {@code firstRow}. */
    void offer(int query, float[] offered, int from, int count, int[] rows, int firstRow) {
        int head = query * k;
        int last = head + k - 1;
        int to = from + count;
        int i = Kernels.BEST.nextAbove(offered, from, to, scores[last]);
        while (i < to) {
            int at = last;
            for (; at > head && scores[at - 1] < offered[i]; at--) {
                scores[at] = scores[at - 1];
                targets[at] = targets[at - 1];
            }
            scores[at] = offered[i];
            targets[at] = rows[firstRow + i - from];
            i = Kernels.BEST.nextAbove(offered, i + 1, to, scores[last]);
        }
    }

    boolean isFull(int query) {
        return scores[query * k + k - 1] > Float.NEGATIVE_INFINITY;
    }

    void clear(int query) {
        Arrays.fill(scores, query * k, query * k + k, Float.NEGATIVE_INFINITY);
    }

    Neighbors finish(Dense queries) {
        for (int query = 0; query < queries.rows(); query++) {
            float length = queries.dot(query, queries, query);
            for (int at = query * k; at < query * k + k; at++) {
                scores[at] = Math.max(0, length - 2 * scores[at]);
            }
        }
        return new Neighbors(k, targets, scores);
    }
}
