package org.cellbraid.solvers.cluster;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;

/**
 * Clusters that continue earlier ones. Many partitions of a continuum are about equally good, and following the best
 * of the day would rename cells for nothing. So cells keep their cluster, unless a group has come apart from it or is
 * new, or the earlier partition has become clearly worse.
 */
record Continuation(SparseRows graph, Leiden leiden, double resolution, long seed) {
    private static final double CLEAR_GAIN = 0.03;
    private static final double MOST_EDGES_OUT = 0.02;
    private static final double LEAST_KNOWN = 0.2;

    /** @param prior each cell's earlier cluster, or -1 */
    int[] from(int[] prior) {
        int earlier = Arrays.stream(prior).max().orElse(-1) + 1;
        int[] start = prior.clone();
        for (int cell = 0, fresh = earlier; cell < start.length; cell++) {
            start[cell] = prior[cell] >= 0 ? prior[cell] : fresh++;
        }
        int[] best = leiden.improve(start, resolution, seed);
        int[] kept = prior.clone();
        double known = Arrays.stream(prior).filter(cluster -> cluster >= 0).count() / (double) prior.length;
        int fresh = earlier;
        for (int[] members : Indices.groups(best)) {
            int[] votes = new int[earlier];
            Arrays.stream(members).filter(cell -> prior[cell] >= 0).forEach(cell -> votes[prior[cell]]++);
            boolean whole = Arrays.stream(votes).sum() <= LEAST_KNOWN * known * members.length
                    || isIsland(members, best, votes);
            int label = whole ? fresh++ : Indices.ofLeast(earlier, cluster -> -votes[cluster]);
            Arrays.stream(members)
                    .forEach(cell -> kept[cell] =
                            whole ? label : prior[cell] >= 0 ? prior[cell] : neighborsChoice(cell, prior, label));
        }
        return leiden.modularity(best, resolution) > leiden.modularity(kept, resolution) + CLEAR_GAIN
                ? best
                : Leiden.bySize(kept);
    }

    /** Whether a group has hardly an edge to any other cell, and was mostly one cluster. */
    private boolean isIsland(int[] members, int[] clusters, int[] votes) {
        double all = 0;
        double out = 0;
        for (int cell : members) {
            for (int p = graph.starts()[cell]; p < graph.starts()[cell + 1]; p++) {
                all += graph.values()[p];
                out += clusters[graph.indices()[p]] == clusters[cell] ? 0 : graph.values()[p];
            }
        }
        return out <= MOST_EDGES_OUT * all
                && Arrays.stream(votes).max().orElse(0)
                        >= 0.9 * Arrays.stream(votes).sum();
    }

    private int neighborsChoice(int cell, int[] prior, int otherwise) {
        Map<Integer, Float> support = new TreeMap<>();
        for (int p = graph.starts()[cell]; p < graph.starts()[cell + 1]; p++) {
            support.merge(prior[graph.indices()[p]], graph.values()[p], Float::sum);
        }
        support.remove(-1);
        return support.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(otherwise);
    }
}
