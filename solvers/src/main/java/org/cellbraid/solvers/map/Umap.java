package org.cellbraid.solvers.map;

import java.util.SplittableRandom;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.neighbors.NearestNeighbors;
import org.cellbraid.solvers.neighbors.Neighbors;
import org.cellbraid.solvers.parallel.Parallel;

/**
 * UMAP's layout (McInnes, Healy and Melville 2018): stochastic descent in which neighbours attract and random points
 * repel. The kernel is 1 / (1 + d²), close to the usual one at a least distance of 0.3 and free of powers. It runs on
 * one thread, so a seed gives one layout.
 *
 * @param rate the first round's step size, which falls evenly to zero
 * @param tether how strongly a point is drawn back to its start in each round
 */
record Umap(int rounds, float rate, float tether) {
    static final Umap FRESH = new Umap(300, 1, 0);
    static final Umap CONTINUED = new Umap(150, 0.5f, 0.1f);

    /** The standard deviation that a fresh start should have along its first axis. */
    static final float SPREAD = 5;

    private static final int NEIGHBORS = 15;
    private static final int REPELLED = 5;
    private static final float LONGEST_STEP = 4;

    Dense layOut(Dense points, Dense start, long seed) {
        Neighbors neighbors = NearestNeighbors.among(points, NEIGHBORS);
        float[] strengths = strengths(neighbors);
        Dense layout = start.copy();
        // Points that start in one place would never repel each other.
        layout.addInPlace(1e-3f, Dense.gaussian(points.rows(), 2, seed));
        float[] due = new float[strengths.length];
        SplittableRandom random = new SplittableRandom(seed);
        for (int round = 0; round < rounds; round++) {
            Parallel.checkCancelled();
            float step = rate * (1 - (float) round / rounds);
            for (int point = 0; point < points.rows(); point++) {
                visit(layout.values(), point, neighbors, strengths, due, step, random);
                for (int at = 2 * point; at < 2 * point + 2; at++) {
                    layout.values()[at] += step * tether * (start.values()[at] - layout.values()[at]);
                }
            }
        }
        return layout;
    }

    /** Each of the point's edges acts in a share of the rounds that equals its strength. */
    private static void visit(
            float[] xy,
            int point,
            Neighbors neighbors,
            float[] strengths,
            float[] due,
            float step,
            SplittableRandom random) {
        float x = xy[2 * point];
        float y = xy[2 * point + 1];
        for (int edge = point * neighbors.k(); edge < (point + 1) * neighbors.k(); edge++) {
            due[edge] += strengths[edge];
            if (due[edge] < 1) {
                continue;
            }
            due[edge]--;
            int near = 2 * neighbors.indices()[edge];
            float dx = x - xy[near];
            float dy = y - xy[near + 1];
            float pull = 2 * step / (1 + dx * dx + dy * dy);
            xy[near] += pull * dx;
            xy[near + 1] += pull * dy;
            x -= pull * dx;
            y -= pull * dy;
            float pushX = 0;
            float pushY = 0;
            for (int draw = 0; draw < REPELLED; draw++) {
                int other = (int) (((random.nextLong() >>> 32) * (xy.length / 2)) >>> 32);
                dx = x - xy[2 * other];
                dy = y - xy[2 * other + 1];
                float squared = dx * dx + dy * dy;
                float push = other == point ? 0 : 2 / ((1e-3f + squared) * (1 + squared));
                pushX += clipped(push * dx);
                pushY += clipped(push * dy);
            }
            x += step * pushX;
            y += step * pushY;
        }
        xy[2 * point] = x;
        xy[2 * point + 1] = y;
    }

    private static float clipped(float force) {
        return Math.abs(force) > LONGEST_STEP ? Math.copySign(LONGEST_STEP, force) : force;
    }

    /** One for a point's nearest neighbour, falling with distance at the rate that makes them add up to log2(k). */
    private static float[] strengths(Neighbors neighbors) {
        int k = neighbors.k();
        float[] strengths = new float[neighbors.indices().length];
        double wanted = Math.log(k + 1) / Math.log(2);
        Parallel.forRanges(neighbors.queries(), 512, (from, to) -> {
            double[] beyond = new double[k];
            for (int point = from; point < to; point++) {
                for (int rank = 0; rank < k; rank++) {
                    beyond[rank] = Math.sqrt(neighbors.squaredDistance(point, rank))
                            - Math.sqrt(neighbors.squaredDistance(point, 0));
                }
                double scale = beyond[k - 1] + Float.MIN_NORMAL;
                double change = scale / 2;
                for (int halving = 0; halving < 8; halving++, change /= 2) {
                    double total = 0;
                    for (int rank = 0; rank < k; rank++) {
                        strengths[point * k + rank] = (float) Math.exp(-beyond[rank] / scale);
                        total += strengths[point * k + rank];
                    }
                    scale += total > wanted ? -change : change;
                }
            }
        });
        return strengths;
    }
}
