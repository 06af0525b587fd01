package org.cellbraid.solvers.neighbors;

import java.util.List;
import org.cellbraid.solvers.matrix.SparseBuilder;
import org.cellbraid.solvers.matrix.SparseRows;

/** Symmetric nearest-neighbour graphs, as sparse adjacency matrices. */
public final class NeighborGraph {
    private NeighborGraph() {}

    /** Joins two points if either is among the other's neighbours. A mutual pair weighs two, any other pair one. */
    public static SparseRows of(Neighbors neighbors) {
        int points = neighbors.queries();
        SparseRows outgoing = neighbors.weights(points);
        SparseRows incoming = outgoing.transpose();
        SparseBuilder graph = new SparseBuilder(points, points, 2 * neighbors.indices().length);
        for (int point = 0; point < points; point++) {
            for (SparseRows edges : List.of(outgoing, incoming)) {
                for (int p = edges.starts()[point]; p < edges.starts()[point + 1]; p++) {
                    graph.accumulate(edges.indices()[p], 1);
                }
            }
            graph.endRow();
        }
        return graph.build();
    }
}
