package org.cellbraid.solvers.aiscea;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.cellbraid.solvers.assignment.GraphMatching;
import org.cellbraid.solvers.jobs.Job;
import org.cellbraid.solvers.jobs.JobKind;
import org.cellbraid.solvers.matrix.Algebra;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.neighbors.NearestNeighbors;
import org.cellbraid.solvers.neighbors.NeighborGraph;

/**
 * Section 2.4 of AIscEA: matches the cells of two paired clusters by their neighbour graphs and their consistency.
 *
 * @param lambda the weight of a pair's consistency against that of the edges that a node can share
 */
public record CellMatchingJob(Cells left, Cells right, int neighbors, double lambda)
        implements Job<GraphMatching.Matching> {
    /** A part's tables have this many rows and columns at most, and an assignment's time grows with its cube. */
    private static final int MOST_CELLS = 600;

    private static final int MOST_STEPS = 40;

    /**
     * One side's cells.
     *
     * @param rows the cells' places in their sketch
     * @param reduced their own modality's coordinates, which give the graph
     * @param consistent coordinates whose inner product with the other side's is the consistency of two cells
     */
    public record Cells(int[] rows, Dense reduced, Dense consistent) {
        Cells select(int[] chosen) {
            return new Cells(Indices.select(rows, chosen), reduced.select(chosen), consistent.select(chosen));
        }

        /** The cells below and above their median along an axis. */
        private List<Cells> halves(Dense axis) {
            int[] order = Indices.sortedBy(rows.length, cell -> consistent.dot(cell, axis, 0));
            return List.of(
                    select(Arrays.copyOf(order, order.length / 2)),
                    select(Arrays.copyOfRange(order, order.length / 2, order.length)));
        }

        private SparseRows graph(int neighbors) {
            return rows.length < 2
                    ? SparseRows.of(Dense.zeros(rows.length, rows.length))
                    : NeighborGraph.of(NearestNeighbors.among(reduced, neighbors));
        }
    }

    /** This job as parts of bounded size. Both sides are halved along the axis on which they vary most together. */
    List<CellMatchingJob> parts() {
        if (Math.min(left.rows().length, right.rows().length) == 0) {
            return List.of();
        }
        if (Math.max(left.rows().length, right.rows().length) <= MOST_CELLS) {
            return List.of(this);
        }
        Dense axis =
                Algebra.svd(Algebra.times(scatter(left), scatter(right))).left().transpose();
        List<Cells> lefts = left.halves(axis);
        List<Cells> rights = right.halves(axis);
        List<CellMatchingJob> parts = new ArrayList<>();
        for (int half = 0; half < 2; half++) {
            parts.addAll(new CellMatchingJob(lefts.get(half), rights.get(half), neighbors, lambda).parts());
        }
        return parts;
    }

    private static Dense scatter(Cells cells) {
        Dense centred = cells.consistent().centred();
        return Algebra.transposedTimes(centred, centred);
    }

    @Override
    public JobKind kind() {
        return JobKind.TRANSPORT;
    }

    @Override
    public Class<GraphMatching.Matching> resultType() {
        return GraphMatching.Matching.class;
    }

    @Override
    public GraphMatching.Matching run() {
        // Within a pair, what tells cells apart is how they differ from their cluster.
        Dense similarity = Algebra.timesTransposed(
                left.consistent().centred().unitRows(),
                right.consistent().centred().unitRows());
        return GraphMatching.solve(
                left.graph(neighbors),
                right.graph(neighbors),
                similarity.scaled((float) (lambda * neighbors)),
                MOST_STEPS);
    }
}
