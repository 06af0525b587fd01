package org.cellbraid.solvers.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.cellbraid.solvers.geometry.HopDistances;
import org.cellbraid.solvers.matrix.Dense;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class GromovWassersteinTest {
    private static Dense distances(int points, long seed) {
        return HopDistances.of(Dense.gaussian(points, 2, seed), Math.max(2, points / 15));
    }

    private static GromovWasserstein.Problem problem(Dense left, Dense right, @Nullable Dense cost) {
        return new GromovWasserstein.Problem(
                Distances.exact(left),
                Distances.exact(right),
                Sinkhorn.uniform(left.rows()),
                Sinkhorn.uniform(right.rows()),
                cost);
    }

    @Property(tries = 15, seed = "1")
    void couplingsAreFiniteAndBalancedMarginalsHold(
            @ForAll @IntRange(min = 4, max = 60) int rows, @ForAll @IntRange(min = 4, max = 60) int columns) {
        GromovWasserstein.Solution solution = new GromovWasserstein(0.01, Double.POSITIVE_INFINITY, 2000, 500, 1e-4)
                .solve(problem(distances(rows, 1), distances(columns, 2), null));

        assertThat(solution.convergence().converged()).isTrue();
        assertIsCoupling(solution.coupling());
        assertThat(Couplings.rowMasses(solution.coupling())).containsExactly(Sinkhorn.uniform(rows), within(1e-4f));
        assertThat(Couplings.columnMasses(solution.coupling()))
                .containsExactly(Sinkhorn.uniform(columns), within(1e-4f));
    }

    @Property(tries = 12, seed = "1")
    void isStableAtASmallEpsilon(
            @ForAll @IntRange(min = -3, max = 2) int exponent, @ForAll @IntRange(max = 99) int seed) {
        double rho = exponent == 2 ? Double.POSITIVE_INFINITY : Math.pow(10, exponent);
        GromovWasserstein.Problem problem = problem(distances(70, seed), distances(50, seed + 1), null);

        GromovWasserstein.Solution solution = new GromovWasserstein(1e-4, rho, 60, 100, 1e-3).solve(problem);

        assertIsCoupling(solution.coupling());
        assertThat(solution.terms().objective(1e-4, rho))
                .isLessThan(GromovWasserstein.distortion(problem, Couplings.independent(problem.p(), problem.q())));
    }

    @Test
    void saysWhenItHasNotConverged() {
        assertThat(new GromovWasserstein(1e-3, 1, 1, 5, 1e-4)
                        .solve(problem(distances(40, 1), distances(40, 2), null))
                        .convergence()
                        .converged())
                .isFalse();
    }

    @Property(tries = 12, seed = "1")
    void minimisesTheFourIndexObjective(@ForAll @IntRange(max = 999) int seed, @ForAll boolean fused) {
        double epsilon = 0.03;
        double rho = 0.05 + seed / 2000.0;
        Dense left = distances(6, seed);
        Dense right = distances(5, seed + 1);
        Dense cost = Dense.gaussian(6, 5, seed).scaled(fused ? 0.03f : 0);

        GromovWasserstein.Solution solution =
                new GromovWasserstein(epsilon, rho, 5000, 200, 1e-5).solve(problem(left, right, fused ? cost : null));

        Dense plan = solution.coupling().scaled((float) solution.mass());
        double least = objective(left, right, cost, plan, epsilon, rho);
        assertThat(least)
                .isCloseTo((2 * rho + epsilon) * (1 - solution.mass() * solution.mass()), withinPercentage(0.1));
        for (int entry = 0; entry < plan.values().length; entry++) {
            for (float factor : new float[] {0.9f, 1.1f}) {
                Dense changed = plan.copy();
                changed.values()[entry] *= factor;
                assertThat(objective(left, right, cost, changed, epsilon, rho)).isGreaterThan(least - 1e-8);
            }
        }
    }

    @Test
    void distancesOfLowRankGiveTheSameDistortion() {
        Dense left = distances(300, 1);
        Dense right = distances(250, 2);
        GromovWasserstein.Problem exact = problem(left, right, null);
        GromovWasserstein solver = new GromovWasserstein(0.002, 1, 100, 50, 1e-3);

        Dense coupling = solver.solve(new GromovWasserstein.Problem(
                        Distances.ofRank(left, 48), Distances.ofRank(right, 48), exact.p(), exact.q(), null))
                .coupling();

        assertThat(GromovWasserstein.distortion(exact, coupling))
                .isCloseTo(solver.solve(exact).terms().distortion(), withinPercentage(1));
    }

    private static void assertIsCoupling(Dense coupling) {
        assertThat(IntStream.range(0, coupling.values().length).mapToDouble(i -> coupling.values()[i]))
                .allMatch(mass -> mass >= 0 && mass <= 1);
        assertThat(Couplings.total(coupling.values())).isCloseTo(1, within(1e-4));
    }

    /** Written as the paper has it, with no shortcut. */
    private static double objective(Dense left, Dense right, Dense cost, Dense plan, double epsilon, double rho) {
        int width = plan.columns();
        double sum = 0;
        for (int a = 0; a < plan.values().length; a++) {
            for (int b = 0; b < plan.values().length; b++) {
                double difference = left.get(a / width, b / width) - right.get(a % width, b % width);
                sum += (difference * difference + cost.values()[a]) * plan.values()[a] * plan.values()[b];
            }
        }
        double[] rows = new double[plan.rows()];
        double[] columns = new double[width];
        double[] entries = new double[plan.values().length];
        for (int a = 0; a < entries.length; a++) {
            entries[a] = plan.values()[a];
            rows[a / width] += entries[a];
            columns[a % width] += entries[a];
        }
        return sum
                + rho * (quadraticDivergence(rows) + quadraticDivergence(columns))
                + epsilon * quadraticDivergence(entries);
    }

    private static double quadraticDivergence(double[] masses) {
        double uniform = 1.0 / masses.length / masses.length;
        double sum = 0;
        for (double one : masses) {
            for (double other : masses) {
                sum += one * other * Math.log(one * other / uniform) - one * other + uniform;
            }
        }
        return sum;
    }
}
