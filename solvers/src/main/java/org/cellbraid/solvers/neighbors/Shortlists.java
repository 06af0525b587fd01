package org.cellbraid.solvers.neighbors;

import java.util.Arrays;
import org.cellbraid.solvers.kernels.Kernels;
import org.cellbraid.solvers.matrix.Dense;

/** Each query's best targets so far, best first. Threads may fill the lists of different queries at once. */
final class Shortlists {
    private static final int WIDTH = Kernels.PANEL_WIDTH;

    /** Their products with a panel stay in the first-level cache. */
    private static final int TARGETS_AT_ONCE = 16 * Kernels.TILE_ROWS;

    private final Dense queries;
    private final int k;
    private final int[] targets;
    private final float[] scores;

    Shortlists(Dense queries, int k) {
        this.queries = queries;
        this.k = k;
        targets = new int[Math.multiplyExact(queries.rows(), k)];
        scores = new float[targets.length];
        Arrays.fill(scores, Float.NEGATIVE_INFINITY);
    }

    boolean isFull(int query) {
        return scores[query * k + k - 1] > Float.NEGATIVE_INFINITY;
    }

    void clear(int query) {
        Arrays.fill(scores, query * k, query * k + k, Float.NEGATIVE_INFINITY);
    }

    Neighbors finish() {
        for (int query = 0; query < queries.rows(); query++) {
            float length = queries.dot(query, queries, query);
            for (int at = query * k; at < query * k + k; at++) {
                scores[at] = Math.max(0, length - 2 * scores[at]);
            }
        }
        return new Neighbors(k, targets, scores);
    }

    /** One thread's queries and their lists, side by side in the lanes of a vector, where ranking needs no branches. */
    final class Panel {
        private final float[] coordinates = new float[(queries.columns() + 1) * WIDTH];
        private final float[] products = new float[TARGETS_AT_ONCE * WIDTH];
        private final float[] bestScores = new float[k * WIDTH];
        private final float[] bestTargets = new float[k * WIDTH];

        Panel() {
            Arrays.fill(coordinates, queries.columns() * WIDTH, coordinates.length, 1);
        }

        /** Offers every target to each of the chosen queries. */
        void offer(Targets offered, int[] chosen) {
            for (int first = 0; first < chosen.length; first += WIDTH) {
                int lanes = Math.min(WIDTH, chosen.length - first);
                // Nothing gets onto the lists of unused lanes.
                Arrays.fill(bestScores, (k - 1) * WIDTH, k * WIDTH, Float.POSITIVE_INFINITY);
                for (int lane = 0; lane < lanes; lane++) {
                    load(chosen[first + lane], lane);
                }
                rank(offered);
                for (int lane = 0; lane < lanes; lane++) {
                    save(chosen[first + lane], lane);
                }
            }
        }

        private void rank(Targets offered) {
            Dense rows = offered.lifted();
            for (int from = 0; from < offered.size(); from += TARGETS_AT_ONCE) {
                int to = Math.min(offered.size(), from + TARGETS_AT_ONCE);
                Kernels.BEST.innerProducts(rows.values(), from, to, rows.columns(), coordinates, products);
                Kernels.BEST.keepGreatest(products, offered.numbers(), from, to, bestScores, bestTargets);
            }
        }

        private void load(int query, int lane) {
            float[] values = queries.values();
            for (int d = 0, dimensions = queries.columns(); d < dimensions; d++) {
                coordinates[d * WIDTH + lane] = values[query * dimensions + d];
            }
            for (int rank = 0; rank < k; rank++) {
                bestScores[rank * WIDTH + lane] = scores[query * k + rank];
                bestTargets[rank * WIDTH + lane] = Float.intBitsToFloat(targets[query * k + rank]);
            }
        }

        private void save(int query, int lane) {
            for (int rank = 0; rank < k; rank++) {
                scores[query * k + rank] = bestScores[rank * WIDTH + lane];
                targets[query * k + rank] = Float.floatToRawIntBits(bestTargets[rank * WIDTH + lane]);
            }
        }
    }
}
