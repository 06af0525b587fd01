package org.cellbraid.solvers.neighbors;

import java.util.Arrays;
import java.util.List;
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
        Targets all = Targets.of(targets, Indices.all(targets.rows()));
        Shortlists best = new Shortlists(queries, Math.min(k, targets.rows()));
        Parallel.forRanges(queries.rows(), 256, (from, to) -> best.new Panel().offer(all, Indices.range(from, to)));
        return best.finish();
    }

    static Neighbors indexed(Dense queries, Dense targets, int k) {
        int groups = (int) (2 * Math.sqrt(targets.rows()));
        Dense centres = KMeans.fit(targets.select(Indices.draw(targets.rows(), 24 * groups, 0)), groups, 4, 0)
                .centres();
        int[][] members = Indices.groups(exact(targets, centres, 1).indices(), groups);
        List<Targets> lists = Parallel.map(groups, group -> Targets.of(targets, members[group]));
        Neighbors visits = exact(queries, centres, VISITED_GROUPS);
        // Queries near one another visit the same groups, so they are searched together.
        int[] order = Indices.sortedBy(queries.rows(), query -> visits.index(query, 0));
        Shortlists best = new Shortlists(queries, Math.min(k, targets.rows()));
        Parallel.forRanges(order.length, 4096, (from, to) -> {
            int[] chosen = Arrays.copyOfRange(order, from, to);
            Shortlists.Panel panel = best.new Panel();
            // The nearest group goes first: it sets a bar that few later targets pass.
            visit(chosen, visits, 0, 1, lists, panel);
            visit(chosen, visits, 1, visits.k(), lists, panel);
            int[] starved = Indices.select(chosen, Indices.where(chosen.length, i -> !best.isFull(chosen[i])));
            Arrays.stream(starved).forEach(best::clear);
            lists.forEach(list -> panel.offer(list, starved));
        });
        return best.finish();
    }

    private static void visit(
            int[] chosen, Neighbors visits, int fromRank, int toRank, List<Targets> lists, Shortlists.Panel panel) {
        int ranks = toRank - fromRank;
        int[] groupOfVisit = new int[chosen.length * ranks];
        for (int i = 0; i < chosen.length; i++) {
            System.arraycopy(visits.indices(), chosen[i] * visits.k() + fromRank, groupOfVisit, i * ranks, ranks);
        }
        int[][] visitsOfGroup = Indices.groups(groupOfVisit, lists.size());
        for (int group = 0; group < lists.size(); group++) {
            int[] visitors = visitsOfGroup[group];
            for (int i = 0; i < visitors.length; i++) {
                visitors[i] = chosen[visitors[i] / ranks];
            }
            panel.offer(lists.get(group), visitors);
        }
    }
}
