package org.cellbraid.solvers.linked;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.cellbraid.solvers.jobs.Job;
import org.cellbraid.solvers.jobs.JobKind;
import org.cellbraid.solvers.jobs.Workspace;
import org.cellbraid.solvers.matrix.Algebra;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.parallel.Parallel;

/**
 * Whether two modalities share structure: the strength of their agreement against that with the features shuffled.
 *
 * @param ratio the agreement over its mean under shuffling
 */
public record Evidence(double ratio, double p) {
    private static final int JOBS = 2;
    private static final int DRAWS_IN_A_JOB = 100;
    private static final double LEAST_RATIO = 1.5;
    private static final double GREATEST_P = 0.01;

    public static Evidence test(Consistency consistency, long seed, Workspace workspace) {
        Dense left = consistency.leftLoadings();
        Dense right = consistency.rightLoadings();
        double observed = Algebra.transposedTimes(left, right).norm();
        double[] shuffled = workspace
                .runAll(IntStream.range(0, JOBS)
                        .mapToObj(job -> new Shuffles(left, right, seed * JOBS + job))
                        .toList())
                .stream()
                .flatMapToDouble(Arrays::stream)
                .toArray();
        double usual = Math.max(Arrays.stream(shuffled).average().orElseThrow(), Double.MIN_NORMAL);
        long exceedances = Arrays.stream(shuffled)
                .filter(agreement -> agreement >= observed)
                .count();
        return new Evidence(observed / usual, (1.0 + exceedances) / (1 + shuffled.length));
    }

    public boolean supportsAlignment() {
        return ratio >= LEAST_RATIO && p <= GREATEST_P;
    }

    /** Draws of the agreement with one side's features in random order. */
    public record Shuffles(Dense left, Dense right, long seed) implements Job<double[]> {
        @Override
        public JobKind kind() {
            return JobKind.PERMUTATION;
        }

        @Override
        public Class<double[]> resultType() {
            return double[].class;
        }

        @Override
        public double[] run() {
            SplittableRandom random = new SplittableRandom(seed);
            double[] agreements = new double[DRAWS_IN_A_JOB];
            for (int draw = 0; draw < agreements.length; draw++) {
                Parallel.checkCancelled();
                agreements[draw] = Algebra.transposedTimes(left, right.select(Indices.shuffled(right.rows(), random)))
                        .norm();
            }
            return agreements;
        }
    }
}
