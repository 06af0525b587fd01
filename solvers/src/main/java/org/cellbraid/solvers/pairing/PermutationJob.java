package org.cellbraid.solvers.pairing;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.cellbraid.solvers.jobs.Job;
import org.cellbraid.solvers.jobs.JobKind;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.parallel.Parallel;

/** One seed's share of the draws of both permutation tests, for each of some assignments. */
public record PermutationJob(ScoringJob.Assigned[] assignments, RankedSimilarity similarity, int draws, long seed)
        implements Job<PermutationJob.Exceedances[]> {
    /** For each row's pair, the draws that did better by a random assignment, and as well with shuffled genes. */
    public record Exceedances(int[] byAssignment, int[] byShuffledGenes) {}

    @Override
    public JobKind kind() {
        return JobKind.PERMUTATION;
    }

    @Override
    public Class<Exceedances[]> resultType() {
        return Exceedances[].class;
    }

    @Override
    public Exceedances[] run() {
        Exceedances[] counts = new Exceedances[assignments.length];
        for (int i = 0; i < counts.length; i++) {
            Parallel.checkCancelled();
            SplittableRandom random = new SplittableRandom(seed);
            counts[i] = new Exceedances(byAssignment(assignments[i], random), byShuffledGenes(assignments[i], random));
        }
        return counts;
    }

    /**
     * The paper's test: the I-th best pair against the I-th best score of a random assignment. A random assignment
     * often holds the true pair, so a tie does not count.
     */
    private int[] byAssignment(ScoringJob.Assigned assigned, SplittableRandom random) {
        Dense scores = assigned.scores();
        float[] observed = new float[scores.rows()];
        float[] drawn = new float[scores.rows()];
        scoresOf(scores, assigned.partners(), observed);
        int[] rising = Indices.sortedBy(observed.length, row -> observed[row]);
        int[] exceedances = new int[observed.length];
        for (int draw = 0; draw < draws; draw++) {
            scoresOf(scores, Indices.shuffled(Math.max(scores.rows(), scores.columns()), random), drawn);
            Arrays.sort(drawn);
            for (int rank = 0; rank < drawn.length; rank++) {
                exceedances[rising[rank]] += drawn[rank] > observed[rising[rank]] ? 1 : 0;
            }
        }
        return exceedances;
    }

    private static void scoresOf(Dense scores, int[] partners, float[] out) {
        for (int row = 0; row < out.length; row++) {
            out[row] = partners[row] >= 0 && partners[row] < scores.columns() ? scores.get(row, partners[row]) : -1;
        }
    }

    private int[] byShuffledGenes(ScoringJob.Assigned assigned, SplittableRandom random) {
        RankedSimilarity flattened = similarity.flattened();
        int[] exceedances = new int[assigned.partners().length];
        for (int row = 0; row < exceedances.length; row++) {
            int column = assigned.partners()[row];
            if (column >= 0) {
                exceedances[row] = flattened.timesReachedByChance(
                        assigned.flattenedScores().get(row, column),
                        assigned.markers()[row],
                        assigned.open()[column],
                        draws,
                        random);
            }
        }
        return exceedances;
    }
}
