package org.cellbraid.solvers.aiscea;

import org.cellbraid.solvers.cluster.Leiden;
import org.cellbraid.solvers.jobs.Job;
import org.cellbraid.solvers.jobs.JobKind;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.neighbors.NearestNeighbors;
import org.cellbraid.solvers.neighbors.NeighborGraph;
import org.cellbraid.solvers.parallel.Parallel;

/** Leiden clusterings of one modality at several resolutions, on one neighbour graph. */
public record ResolutionScan(Dense cells, double[] resolutions, long seed) implements Job<int[][]> {
    private static final int NEIGHBORS = 15;

    @Override
    public JobKind kind() {
        return JobKind.CLUSTERING;
    }

    @Override
    public Class<int[][]> resultType() {
        return int[][].class;
    }

    @Override
    public int[][] run() {
        Leiden leiden = new Leiden(NeighborGraph.of(NearestNeighbors.among(cells.unitRows(), NEIGHBORS)));
        return Parallel.map(resolutions.length, i -> leiden.communities(resolutions[i], seed))
                .toArray(new int[0][]);
    }
}
