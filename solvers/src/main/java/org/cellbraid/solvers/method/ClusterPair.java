package org.cellbraid.solvers.method;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Two clusters of different modalities, compared by their genes.
 *
 * @param test present if the assignment paired the two
 */
public record ClusterPair(
        ClusterId left,
        ClusterId right,
        double score,
        List<String> topGenes,
        @Nullable PairTest test) {
    public ClusterPair notKept() {
        return test == null
                ? this
                : new ClusterPair(
                        left, right, score, topGenes, new PairTest(test.assignmentP(), test.shuffledGenesP(), false));
    }

    /** The p-values against random assignments and against shuffled genes, and whether the pair passed both. */
    public record PairTest(double assignmentP, double shuffledGenesP, boolean kept) {}
}
