package org.cellbraid.solvers.linked;

import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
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
 * @param features how many shared features it rests on
 */
public record Evidence(double ratio, double p, int features) {
    private static final int JOBS = 2;
    /** Below this, even true links stand less far above shuffled ones, and the test needs more draws. */
    private static final int MANY_FEATURES = 200;

    private static final double LEAST_RATIO = 1.5;
    private static final double GREATEST_P = 0.01;

    public static Evidence test(Consistency consistency, long seed, Workspace workspace) {
        Dense left = consistency.leftSide().loadings();
        Dense right = consistency.rightSide().loadings();
        double observed = Algebra.transposedTimes(left, right).norm();
        double[] shuffled = workspace
                .runAll(IntStream.range(0, JOBS)
                        .mapToObj(job ->
                                new Shuffles(left, right, left.rows() < MANY_FEATURES ? 500 : 50, seed * JOBS + job))
                        .toList())
                .stream()
                .flatMapToDouble(Arrays::stream)
                .toArray();
        double usual = Math.max(Arrays.stream(shuffled).average().orElseThrow(), Double.MIN_NORMAL);
        long exceedances = Arrays.stream(shuffled)
                .filter(agreement -> agreement >= observed)
                .count();
        return new Evidence(observed / usual, (1.0 + exceedances) / (1 + shuffled.length), left.rows());
    }

    /** By their names in the summary, in a map that may be added to. */
    public Map<String, Double> statistics() {
        return new TreeMap<>(Map.of("ratio", ratio, "p", p));
    }

    public boolean supportsAlignment() {
        double reach = Math.sqrt(Math.min(1, (double) features / MANY_FEATURES));
        return ratio >= 1 + (LEAST_RATIO - 1) * reach && p <= GREATEST_P;
    }

    /** Draws of the agreement with one side's features in random order. */
    public record Shuffles(Dense left, Dense right, int draws, long seed) implements Job<double[]> {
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
            double[] agreements = new double[draws];
            for (int draw = 0; draw < agreements.length; draw++) {
                Parallel.checkCancelled();
                agreements[draw] = Algebra.transposedTimes(left, right.select(Indices.shuffled(right.rows(), random)))
                        .norm();
            }
            return agreements;
        }
    }
}
