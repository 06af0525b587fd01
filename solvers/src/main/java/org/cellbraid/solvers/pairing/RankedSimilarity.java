package org.cellbraid.solvers.pairing;

import java.util.SplittableRandom;
import org.cellbraid.solvers.markers.Markers;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;

/**
 * AIscEA's score of two clusters: the sum of 1 / rank² over the markers of one that are open in the other.
 *
 * @param weights what the marker at each rank adds; there are as many as there are genes
 */
public record RankedSimilarity(float[] weights) {
    /** Far above the rounding of a score, and far below what its leading ranks add. */
    private static final double TIE = 1e-5;

    public static RankedSimilarity of(int genes, double exponent) {
        float[] weights = new float[genes];
        for (int rank = 0; rank < genes; rank++) {
            weights[rank] = (float) Math.pow(rank + 1, -exponent);
        }
        return new RankedSimilarity(weights);
    }

    /**
     * The score that the shuffled-gene test uses, with the roots of these weights. Under 1 / rank² one closed promoter
     * among the first two markers fails a true pair, whatever the next hundred say.
     */
    RankedSimilarity flattened() {
        float[] roots = new float[weights.length];
        for (int rank = 0; rank < roots.length; rank++) {
            roots[rank] = (float) Math.sqrt(weights[rank]);
        }
        return new RankedSimilarity(roots);
    }

    /** Expressing clusters by open ones. */
    Dense scores(Markers expressed, Markers open) {
        Dense scores = Dense.zeros(expressed.clusters(), open.clusters());
        for (int column = 0; column < scores.columns(); column++) {
            int[] places = Indices.placesOf(open.features()[column], weights.length);
            for (int row = 0; row < scores.rows(); row++) {
                scores.set(row, column, (float) score(expressed.features()[row], places));
            }
        }
        return scores;
    }

    private double score(int[] markers, int[] placesAmongOpen) {
        double score = 0;
        for (int rank = 0; rank < markers.length; rank++) {
            score += placesAmongOpen[markers[rank]] >= 0 ? weights[rank] : 0;
        }
        return score;
    }

    /** How many of the draws reach a score when gene names are shuffled, so that any genes may be the open ones. */
    int timesReachedByChance(double score, int markers, int open, int draws, SplittableRandom random) {
        double attainable = 0;
        for (int rank = 0; rank < markers; rank++) {
            attainable += weights[rank];
        }
        int reached = 0;
        for (int draw = 0; draw < draws; draw++) {
            reached += reaches(score - TIE, attainable, markers, open, random) ? 1 : 0;
        }
        return reached;
    }

    /** A draw ends as soon as the score is reached or out of reach. */
    private boolean reaches(double score, double attainable, int markers, int open, SplittableRandom random) {
        double missing = score;
        double remaining = attainable;
        int unseen = open;
        for (int rank = 0; rank < markers && missing > 0 && remaining >= missing; rank++) {
            if (random.nextInt(weights.length - rank) < unseen) {
                missing -= weights[rank];
                unseen--;
            }
            remaining -= weights[rank];
        }
        return missing <= 0;
    }
}
