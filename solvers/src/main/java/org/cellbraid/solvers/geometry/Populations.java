package org.cellbraid.solvers.geometry;

import org.cellbraid.solvers.cluster.Leiden;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.neighbors.NearestNeighbors;
import org.cellbraid.solvers.neighbors.NeighborGraph;
import org.cellbraid.solvers.transport.Couplings;

/**
 * The parts of a cloud that its neighbour graph hardly joins.
 *
 * @param of each point's population
 * @param discrete whether the parts are plain: no two are joined by a doubtful number of edges
 */
public record Populations(int[] of, int count, boolean discrete) {
    private static final int NEIGHBORS = 15;

    /** Shares of the smaller part's edges that lead to the other part. */
    private static final double APART = 0.03;

    private static final double JOINED = 0.06;

    /** Starts from Leiden clusters and merges the best joined two until all are apart. */
    static Populations of(Dense points, long seed) {
        SparseRows graph = graphOf(points);
        int[] of = new Leiden(graph).communities(1, seed);
        boolean discrete = true;
        for (int count = Groups.count(of); ; count--) {
            SparseRows members = Groups.sums(of, count);
            Dense edges = members.times(graph).times(members.transpose()).toDense();
            float[] volumes = Couplings.rowMasses(edges);
            int kept = 0;
            int merged = 0;
            double strongest = 0;
            for (int a = 0; a < count; a++) {
                for (int b = a + 1; b < count; b++) {
                    double share = edges.get(a, b) / Math.min(volumes[a], volumes[b]);
                    if (share > strongest) {
                        strongest = share;
                        kept = a;
                        merged = b;
                    }
                }
            }
            if (strongest < APART) {
                return new Populations(of, count, discrete && count > 1);
            }
            discrete &= strongest >= JOINED;
            for (int point = 0; point < of.length; point++) {
                of[point] = of[point] == merged ? kept : of[point] > merged ? of[point] - 1 : of[point];
            }
        }
    }

    static SparseRows graphOf(Dense points) {
        return NeighborGraph.of(NearestNeighbors.among(points, neighborsAmong(points)));
    }

    static int neighborsAmong(Dense points) {
        return Math.max(3, Math.min(NEIGHBORS, points.rows() / 12));
    }
}
