package org.cellbraid.solvers.evaluate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cellbraid.solvers.kernels.Kernels;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.neighbors.SquaredDistances;
import org.cellbraid.solvers.parallel.Parallel;
import org.jspecify.annotations.Nullable;

/**
 * The AIscEA paper's measures of how one modality's clusters are aligned to a reference's.
 *
 * @param coverage the share of both modalities' cells that are matched
 * @param overlap the mean over kept pairs of the cells in both clusters over the size of the smaller; absent without
 *     true pairs or kept ones
 * @param silhouette the mean over kept pairs of their cells' silhouette in the shared space; absent below two pairs
 */
public record ClusterScores(
        double coverage, @Nullable Double overlap, @Nullable Double silhouette) {
    /** Silhouettes need all distances, so above this many cells they are estimated on a random draw. */
    private static final int MOST_CELLS = 6_000;

    /** Cells, each with the number of the kept pair that its cluster is in or -1, and how many are matched. */
    public record Clustered(Scores.Known cells, int[] keptPairs, int matched) {}

    public static ClusterScores of(Clustered reference, Clustered query) {
        int[] pairOf = IntStream.concat(Arrays.stream(reference.keptPairs()), Arrays.stream(query.keptPairs()))
                .toArray();
        return new ClusterScores(
                (double) (reference.matched() + query.matched()) / pairOf.length,
                overlap(reference, query, Indices.groups(pairOf).length),
                silhouette(
                        Dense.stack(List.of(
                                reference.cells().places(), query.cells().places())),
                        pairOf));
    }

    private static @Nullable Double overlap(Clustered reference, Clustered query, int pairs) {
        int[][] left = Indices.groups(reference.keptPairs(), pairs);
        int[][] right = Indices.groups(query.keptPairs(), pairs);
        List<Double> overlaps = new ArrayList<>();
        for (int pair = 0; pair < pairs; pair++) {
            Set<String> both = identities(reference, left[pair]);
            Set<String> others = identities(query, right[pair]);
            int smaller = Math.min(both.size(), others.size());
            both.retainAll(others);
            if (smaller > 0) {
                overlaps.add((double) both.size() / smaller);
            }
        }
        return mean(overlaps);
    }

    private static Set<String> identities(Clustered side, int[] cells) {
        return Arrays.stream(cells)
                .mapToObj(side.cells().pairs()::get)
                .filter(pair -> !pair.isEmpty())
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static @Nullable Double silhouette(Dense places, int[] pairOf) {
        int[] kept = Indices.where(pairOf.length, cell -> pairOf[cell] >= 0);
        int[] drawn = Indices.select(kept, Indices.draw(kept.length, MOST_CELLS, 0));
        List<Dense> groups = Arrays.stream(Indices.groups(Indices.select(pairOf, drawn)))
                .filter(members -> members.length > 1)
                .map(members -> places.select(Indices.select(drawn, members)))
                .toList();
        return groups.size() < 2 ? null : mean(Parallel.map(groups.size(), group -> silhouette(groups, group)));
    }

    private static double silhouette(List<Dense> groups, int own) {
        // Centred, so that the squares from which distances are taken are no larger than they need be.
        float[] centre = groups.get(own).columnMeans();
        Dense cells = groups.get(own).minusRow(centre);
        List<float[]> totals = groups.stream()
                .map(group -> totalDistances(cells, group.minusRow(centre)))
                .toList();
        double sum = 0;
        for (int cell = 0; cell < cells.rows(); cell++) {
            double inside = totals.get(own)[cell] / (cells.rows() - 1.0);
            double outside = Double.POSITIVE_INFINITY;
            for (int other = 0; other < groups.size(); other++) {
                if (other != own) {
                    outside = Math.min(
                            outside,
                            totals.get(other)[cell] / (double) groups.get(other).rows());
                }
            }
            sum += (outside - inside) / Math.max(Math.max(inside, outside), Double.MIN_NORMAL);
        }
        return sum / cells.rows();
    }

    private static float[] totalDistances(Dense cells, Dense others) {
        Dense distances = SquaredDistances.between(cells, others);
        Kernels.BEST.roots(distances.values());
        return distances.weightedColumnSum(Dense.filled(others.rows(), 1));
    }

    private static @Nullable Double mean(List<Double> values) {
        return values.isEmpty()
                ? null
                : values.stream().mapToDouble(value -> value).average().orElseThrow();
    }
}
