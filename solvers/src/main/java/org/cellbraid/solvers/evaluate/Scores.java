package org.cellbraid.solvers.evaluate;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.neighbors.NearestNeighbors;
import org.cellbraid.solvers.neighbors.Neighbors;
import org.cellbraid.solvers.neighbors.PartnerRanks;
import org.jspecify.annotations.Nullable;

/**
 * How well one modality is aligned to a reference.
 *
 * @param foscttm the fraction of cells closer than the true match, both ways; absent without true pairs
 * @param accuracy of labels transferred by a vote of five neighbours, over the labels that the reference has
 */
public record Scores(@Nullable Double foscttm, @Nullable Double accuracy, int cells) {
    private static final int VOTERS = 5;

    /** Above this many cells, a score is estimated on a random draw of them, which is unbiased. */
    private static final int MOST_SCORED = 30_000;

    /** Cells in the shared space, with their true labels and pairs; an empty text means none. */
    public record Known(Dense places, List<String> labels, List<String> pairs) {}

    public static Scores of(Known reference, Known query) {
        return new Scores(
                foscttm(reference, query),
                accuracy(reference, query),
                query.places().rows());
    }

    private static @Nullable Double foscttm(Known reference, Known query) {
        Map<String, Integer> partners = new HashMap<>();
        for (int cell = 0; cell < reference.pairs().size(); cell++) {
            partners.putIfAbsent(reference.pairs().get(cell), cell);
        }
        partners.remove("");
        int[] all = Indices.where(
                query.pairs().size(), cell -> partners.containsKey(query.pairs().get(cell)));
        if (all.length < 2) {
            return null;
        }
        int[] paired = Indices.select(all, Indices.draw(all.length, MOST_SCORED, 0));
        Dense right = query.places().select(paired);
        Dense left = reference
                .places()
                .select(Arrays.stream(paired)
                        .map(cell -> partners.getOrDefault(query.pairs().get(cell), -1))
                        .toArray());
        return (fractionCloser(left, right) + fractionCloser(right, left)) / 2;
    }

    /** A tie counts half, so an embedding collapsed to one point scores as chance does. */
    private static double fractionCloser(Dense queries, Dense partners) {
        int count = queries.rows();
        float[] centre = partners.columnMeans();
        double[] closer = PartnerRanks.of(queries.minusRow(centre), partners.minusRow(centre));
        return Arrays.stream(closer).sum() / ((double) count * (count - 1));
    }

    private static @Nullable Double accuracy(Known reference, Known query) {
        Set<String> present = new HashSet<>(reference.labels());
        present.remove("");
        int[] known = Indices.where(
                query.labels().size(), cell -> present.contains(query.labels().get(cell)));
        int[] scored = Indices.select(known, Indices.draw(known.length, MOST_SCORED, 0));
        if (scored.length == 0) {
            return null;
        }
        float[] centre = reference.places().columnMeans();
        Neighbors nearest = NearestNeighbors.exact(
                query.places().select(scored).minusRow(centre),
                reference.places().minusRow(centre),
                VOTERS);
        long right = IntStream.range(0, scored.length)
                .filter(i -> majority(nearest, i, reference.labels())
                        .equals(query.labels().get(scored[i])))
                .count();
        return (double) right / scored.length;
    }

    /** Among equally frequent labels, that of the nearest voter. */
    private static String majority(Neighbors nearest, int query, List<String> labels) {
        List<String> votes = IntStream.range(0, nearest.k())
                .mapToObj(rank -> labels.get(nearest.index(query, rank)))
                .toList();
        return Collections.max(votes, Comparator.comparingInt(label -> Collections.frequency(votes, label)));
    }
}
