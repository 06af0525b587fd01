package org.cellbraid.solvers.neighbors;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.parallel.Parallel;

/**
 * Euclidean nearest neighbours. Small searches are exact. Large ones use an inverted file: the targets are grouped by
 * k-means and a query visits the nearest few groups, at a cost of about the square root of the targets.
 */
public final class NearestNeighbors {
    private static final long MOST_EXACT_PAIRS = 50_000_000;
    private static final int FEWEST_INDEXED_TARGETS = 4096;
    private static final int VISITED_GROUPS = 8;

    private NearestNeighbors() {}

    /** The {@code k} nearest targets of each query, or all targets where there are fewer. */
    public static Neighbors search(Dense queries, Dense targets, int k) {
        boolean small = (long) queries.rows() * targets.rows() <= MOST_EXACT_PAIRS
                || Math.min(queries.rows(), targets.rows()) < FEWEST_INDEXED_TARGETS;
        return small ? exact(queries, targets, k) : indexed(queries, targets, k);
    }

    /** The {@code k} nearest other points of each point. */
    public static Neighbors among(Dense points, int k) {
        Neighbors found = search(points, points, k + 1);
        int kept = found.k() - 1;
        int[] indices = new int[points.rows() * kept];
        float[] distances = new float[indices.length];
        for (int point = 0; point < points.rows(); point++) {
            for (int rank = 0, at = point * kept; at < (point + 1) * kept; rank++) {
                if (found.index(point, rank) != point) {
                    indices[at] = found.index(point, rank);
                    distances[at++] = found.squaredDistance(point, rank);
                }
            }
        }
        return new Neighbors(kept, indices, distances);
    }

    public static Neighbors exact(Dense queries, Dense targets, int k) {
        TargetPanels panels = new TargetPanels(targets, Indices.all(targets.rows()));
        Shortlists best = new Shortlists(queries.rows(), Math.min(k, targets.rows()));
        Parallel.forRanges(
                queries.rows(),
                128,
                (from, to) -> panels.offerTo(queries, IntStream.range(from, to).toArray(), best));
        return best.finish(queries);
    }

    static Neighbors indexed(Dense queries, Dense targets, int k) {
        int groups = (int) (2 * Math.sqrt(targets.rows()));
        Dense centres = KMeans.fit(targets.select(Indices.draw(targets.rows(), 24 * groups, 0)), groups, 4, 0)
                .centres();
        int[][] members = Indices.groups(exact(targets, centres, 1).indices(), groups);
        List<TargetPanels> lists = Parallel.map(groups, group -> new TargetPanels(targets, members[group]));
        Neighbors visits = exact(queries, centres, VISITED_GROUPS);
        // Queries near one another visit the same groups, so they are searched together.
        int[] order = Indices.sortedBy(queries.rows(), query -> visits.index(query, 0));
        Shortlists best = new Shortlists(queries.rows(), Math.min(k, targets.rows()));
        Parallel.forRanges(order.length, 2048, (from, to) -> {
            int[] chosen = Arrays.copyOfRange(order, from, to);
            // The nearest group goes first: it sets a bar that few later targets pass.
            visit(queries, chosen, visits, 0, 1, lists, best);
            visit(queries, chosen, visits, 1, visits.k(), lists, best);
            int[] starved =
                    Arrays.stream(chosen).filter(query -> !best.isFull(query)).toArray();
            if (starved.length > 0) {
                Arrays.stream(starved).forEach(best::clear);
                lists.forEach(list -> list.offerTo(queries, starved, best));
            }
        });
        return best.finish(queries);
    }

    private static void visit(
            Dense queries,
            int[] chosen,
            Neighbors visits,
            int fromRank,
            int toRank,
            List<TargetPanels> lists,
            Shortlists best) {
        int ranks = toRank - fromRank;
        int[] groupOfVisit = new int[chosen.length * ranks];
        Arrays.setAll(groupOfVisit, visit -> visits.index(chosen[visit / ranks], fromRank + visit % ranks));
        int[][] visitsOfGroup = Indices.groups(groupOfVisit, lists.size());
        for (int group = 0; group < lists.size(); group++) {
            int[] visitors = visitsOfGroup[group];
            if (visitors.length > 0 && lists.get(group).size() > 0) {
                Arrays.setAll(visitors, i -> chosen[visitors[i] / ranks]);
                lists.get(group).offerTo(queries, visitors, best);
            }
        }
    }
}
