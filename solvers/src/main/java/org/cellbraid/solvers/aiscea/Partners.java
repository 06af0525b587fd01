package org.cellbraid.solvers.aiscea;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.cellbraid.solvers.assignment.GraphMatching;
import org.cellbraid.solvers.jobs.Workspace;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.method.SketchFit;
import org.cellbraid.solvers.method.Status;
import org.cellbraid.solvers.neighbors.NearestNeighbors;
import org.cellbraid.solvers.neighbors.Neighbors;
import org.cellbraid.solvers.pairing.Pairing;
import org.cellbraid.solvers.transport.Convergence;

/** The partners that graph matching found for cells, and the embedding that follows from them. */
final class Partners {
    private static final int NEIGHBORS = 10;

    private final Pairing pairing;
    private final CellMatchingJob.Cells expressed;
    private final CellMatchingJob.Cells open;
    /** For each cell of the open side, its partner or -1. */
    private final int[] partnerOf;

    private final List<Convergence> convergence = new ArrayList<>();

    /** Matches the cells of each kept pair of clusters. */
    Partners(Pairing pairing, CellMatchingJob all, Workspace workspace) {
        this.pairing = pairing;
        expressed = all.left();
        open = all.right();
        int[][] rows = Indices.groups(pairing.expressed().clusterOf());
        int[][] columns = Indices.groups(pairing.open().clusterOf());
        List<CellMatchingJob> jobs = new ArrayList<>();
        for (int row : pairing.kept()) {
            jobs.addAll(new CellMatchingJob(
                            expressed.select(rows[row]),
                            open.select(columns[pairing.partners()[row]]),
                            all.neighbors(),
                            all.lambda())
                    .parts());
        }
        partnerOf = new int[open.rows().length];
        Arrays.fill(partnerOf, -1);
        List<GraphMatching.Matching> matchings = workspace.runAll(jobs);
        for (int job = 0; job < jobs.size(); job++) {
            int[] partners = matchings.get(job).partners();
            for (int cell = 0; cell < partners.length; cell++) {
                if (partners[cell] >= 0) {
                    partnerOf[jobs.get(job).right().rows()[partners[cell]]] =
                            jobs.get(job).left().rows()[cell];
                }
            }
            convergence.add(matchings.get(job).convergence());
        }
    }

    List<Convergence> convergence() {
        return convergence;
    }

    /** The expressing side and the open side. The space is the expressing side's, and a cell takes its partner's place. */
    List<SketchFit> embed() {
        Dense anchors = expressed.consistent();
        // A cell of an unmatched cluster lies among the cells most consistent with it, however little that is.
        Dense places = NearestNeighbors.search(open.consistent(), anchors, NEIGHBORS)
                .weights(anchors.rows())
                .times(anchors);
        int[] keptRows = pairing.kept();
        int[] keptColumns = Indices.select(pairing.partners(), keptRows);
        int[][] members = Indices.groups(pairing.open().clusterOf());
        for (int column : keptColumns) {
            placeCluster(members[column], places);
        }
        return List.of(
                fit(anchors, pairing.expressed(), keptRows, expressed, open),
                fit(places, pairing.open(), keptColumns, open, expressed));
    }

    /** Cells that got a dummy go to the mean place of their nearest neighbours that got a partner. */
    private void placeCluster(int[] cells, Dense places) {
        int[] partnered = Indices.select(cells, Indices.where(cells.length, i -> partnerOf[cells[i]] >= 0));
        int[] surplus = Indices.select(cells, Indices.where(cells.length, i -> partnerOf[cells[i]] < 0));
        for (int cell : partnered) {
            places.copyRow(cell, expressed.consistent(), partnerOf[cell]);
        }
        if (surplus.length > 0 && partnered.length > 0) {
            Dense means = NearestNeighbors.search(
                            open.reduced().select(surplus), open.reduced().select(partnered), NEIGHBORS)
                    .weights(partnered.length)
                    .times(places.select(partnered));
            for (int i = 0; i < surplus.length; i++) {
                places.copyRow(surplus[i], means, i);
            }
        }
    }

    /** A matched cell's confidence is its consistency with the other side's most consistent cell. */
    private static SketchFit fit(
            Dense places,
            Pairing.Side side,
            int[] keptClusters,
            CellMatchingJob.Cells own,
            CellMatchingJob.Cells others) {
        int[] pairOf = Indices.placesOf(keptClusters, side.markers().clusters());
        Neighbors nearest = NearestNeighbors.search(own.consistent(), others.consistent(), 1);
        Status[] statuses = new Status[places.rows()];
        float[] confidences = new float[places.rows()];
        for (int cell = 0; cell < statuses.length; cell++) {
            boolean matched = pairOf[side.clusterOf()[cell]] >= 0;
            statuses[cell] = matched ? Status.MATCHED : Status.UNMATCHED;
            confidences[cell] = matched ? Math.max(0, 1 - nearest.squaredDistance(cell, 0) / 2) : 0;
        }
        return new SketchFit(places, null, side.clusterOf(), statuses, confidences);
    }
}
