package org.cellbraid.solvers.cluster;

import java.util.Arrays;
import org.cellbraid.solvers.jobs.Job;
import org.cellbraid.solvers.jobs.JobKind;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.method.Sketch;
import org.cellbraid.solvers.neighbors.NearestNeighbors;
import org.cellbraid.solvers.neighbors.NeighborGraph;

/** Clusters cells by the directions of their reduced coordinates. The result is each cell's cluster. */
public record ClusterJob(Dense cells, int[] start, long seed) implements Job<int[]> {
    private static final int NEIGHBORS = 15;
    private static final double RESOLUTION = 1;

    /** The one clustering of a sketch that the default method reports. It starts from the prior clusters, if any. */
    public static ClusterJob of(Sketch sketch, long seed) {
        return new ClusterJob(sketch.reduced(), sketch.priorClusters(), seed);
    }

    @Override
    public JobKind kind() {
        return JobKind.CLUSTERING;
    }

    @Override
    public Class<int[]> resultType() {
        return int[].class;
    }

    @Override
    public int[] run() {
        SparseRows graph = NeighborGraph.of(NearestNeighbors.among(cells.unitRows(), NEIGHBORS));
        Leiden leiden = new Leiden(graph);
        return Arrays.stream(start).allMatch(cluster -> cluster < 0)
                ? leiden.communities(RESOLUTION, seed)
                : new Continuation(graph, leiden, RESOLUTION, seed).from(start);
    }
}
