package org.cellbraid.solvers.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.cellbraid.solvers.matrix.Algebra;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.junit.jupiter.api.Test;

class SinkhornTest {
    private static Dense cost(int rows, int columns) {
        return Algebra.timesTransposed(
                Dense.gaussian(rows, 3, 1).unitRows(),
                Dense.gaussian(columns, 3, 2).unitRows());
    }

    @Property(tries = 20, seed = "1")
    void balancedMarginalsHold(
            @ForAll @IntRange(min = 1, max = 90) int rows, @ForAll @IntRange(min = 1, max = 90) int columns) {
        Sinkhorn.Plan plan = new Sinkhorn(0.05, Double.POSITIVE_INFINITY, 200_000, 1e-5)
                .solve(cost(rows, columns), Sinkhorn.uniform(rows), Sinkhorn.uniform(columns));

        assertThat(plan.convergence().converged()).isTrue();
        assertThat(plan.coupling().scaled(rows).columnMeans())
                .containsExactly(Sinkhorn.uniform(columns), within(1e-4f));
        assertThat(plan.coupling().transpose().scaled(columns).columnMeans())
                .containsExactly(Sinkhorn.uniform(rows), within(1e-4f));
    }

    @Test
    void anUnbalancedPlanIsStationary() {
        double epsilon = 0.1;
        double rho = 0.5;
        Dense cost = cost(12, 9);

        Dense plan = new Sinkhorn(epsilon, rho, 5000, 1e-6)
                .solve(cost, Sinkhorn.uniform(12), Sinkhorn.uniform(9))
                .coupling();

        float[] rowMeans = plan.transpose().columnMeans();
        float[] columnMeans = plan.columnMeans();
        for (int i = 0; i < 12; i++) {
            for (int j = 0; j < 9; j++) {
                double gradient = cost.get(i, j)
                        + rho * Math.log(rowMeans[i] * 108.0)
                        + rho * Math.log(columnMeans[j] * 108.0)
                        + epsilon * Math.log(plan.get(i, j) * 108.0);
                assertThat(gradient).isCloseTo(0, within(1e-3));
            }
        }
    }

    @Test
    void aTinyEpsilonRecoversAPermutation() {
        Dense points = Dense.gaussian(40, 5, 1).unitRows();
        int[] order = Indices.shuffled(40, new SplittableRandom(1));
        Dense cost = Algebra.timesTransposed(points.select(order), points).scaled(-1);

        Dense plan = new Sinkhorn(1e-4, Double.POSITIVE_INFINITY, 500, 1e-3)
                .solve(cost, Sinkhorn.uniform(40), Sinkhorn.uniform(40))
                .coupling();

        assertThat(IntStream.range(0, 40)).allMatch(row -> Math.abs(plan.get(row, order[row]) * 40 - 1) < 1e-2);
    }
}
