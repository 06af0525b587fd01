package org.cellbraid.solvers.geometry;

import java.util.Arrays;
import org.cellbraid.solvers.cluster.Leiden;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.neighbors.NearestNeighbors;
import org.cellbraid.solvers.neighbors.NeighborGraph;
import org.cellbraid.solvers.neighbors.Neighbors;

/**
 * The parts of a cloud that its neighbour graph hardly joins.
 *
 * @param of each point's population
 * @param discrete whether the parts are plain: no two are joined by a doubtful number of edges
 */
public record GraphPopulations(int[] of, int count, boolean discrete) {
    private static final int NEIGHBORS = 15;

    /** Shares of the smaller part's edges that lead to the other part. */
    private static final float APART = 0.03f;

    private static final float JOINED = 0.06f;

    /** Lengths of the edges between two parts, in widths of a neighbourhood. */
    private static final double NO_GAP = 1.1;

    private static final double LEAST_GAP = 1.2;

    /** Starts from Leiden clusters and merges the best joined two until all are apart. */
    static GraphPopulations of(Dense points, long seed) {
        Neighbors neighbors = NearestNeighbors.among(points, neighborsAmong(points));
        int[] of = new Leiden(NeighborGraph.of(neighbors)).communities(1, seed);
        boolean discrete = true;
        for (int count = Groups.count(of); ; count--) {
            Dense ties = ties(neighbors, of, count);
            int strongest = Indices.ofLeast(count * count, pair -> -ties.values()[pair]);
            if (ties.values()[strongest] < APART) {
                return new GraphPopulations(of, count, discrete && count > 1);
            }
            discrete &= ties.values()[strongest] >= JOINED;
            int kept = strongest / count;
            int merged = strongest % count;
            Arrays.setAll(of, point -> of[point] == merged ? kept : of[point] > merged ? of[point] - 1 : of[point]);
        }
    }

    /**
     * Above the diagonal, how well each two parts are joined. Few edges cross any cut through a thin trajectory too, but
     * they span no gap: they are hardly longer than a usual neighbourhood is wide.
     */
    private static Dense ties(Neighbors neighbors, int[] of, int count) {
        Dense edges = Dense.zeros(count, count);
        Dense lengths = Dense.zeros(count, count);
        for (int point = 0; point < of.length; point++) {
            for (int rank = 0; rank < neighbors.k(); rank++) {
                int other = of[neighbors.index(point, rank)];
                int pair = Math.min(of[point], other) * count + Math.max(of[point], other);
                edges.values()[pair]++;
                lengths.values()[pair] += (float) Math.sqrt(neighbors.squaredDistance(point, rank));
            }
        }
        int[][] members = Indices.groups(of, count);
        double[] widths = Arrays.stream(members)
                .mapToDouble(part -> medianWidth(neighbors, part))
                .toArray();
        Dense ties = Dense.zeros(count, count);
        for (int a = 0; a < count; a++) {
            for (int b = a + 1; b < count; b++) {
                float share = edges.get(a, b) / (2f * neighbors.k() * Math.min(members[a].length, members[b].length));
                double gap = edges.get(a, b) < neighbors.k()
                        ? Double.POSITIVE_INFINITY
                        : lengths.get(a, b) / edges.get(a, b) / ((widths[a] + widths[b]) / 2);
                // A thin neck or a slight gap may also set off a rare population, so it joins the two but leaves a
                // doubt.
                ties.set(a, b, Math.max(share, gap < NO_GAP && share >= APART ? JOINED : gap < LEAST_GAP ? APART : 0));
            }
        }
        return ties;
    }

    private static double medianWidth(Neighbors neighbors, int[] points) {
        return Math.sqrt(Arrays.stream(points)
                .mapToDouble(point -> neighbors.squaredDistance(point, neighbors.k() - 1))
                .sorted()
                .toArray()[points.length / 2]);
    }

    static SparseRows graphOf(Dense points) {
        return NeighborGraph.of(NearestNeighbors.among(points, neighborsAmong(points)));
    }

    static int neighborsAmong(Dense points) {
        return Math.max(3, Math.min(NEIGHBORS, points.rows() / 12));
    }
}
