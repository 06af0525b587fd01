package org.cellbraid.solvers.transport;

import org.cellbraid.solvers.kernels.Kernels;
import org.cellbraid.solvers.matrix.Dense;
import org.jspecify.annotations.Nullable;

/**
 * Entropic unbalanced Gromov-Wasserstein transport (Séjourné, Vialard and Peyré 2021). Over G >= 0 it minimises
 *
 * <pre>{@code
 * sum_ijkl (Dx_ik - Dy_jl)² G_ij G_kl + mass(G) <M, G>
 *     + rho KL(G1 ⊗ G1 | p ⊗ p) + rho KL(G'1 ⊗ G'1 | q ⊗ q) + epsilon KL(G ⊗ G | pq' ⊗ pq')
 * }</pre>
 *
 * An infinite rho gives the balanced form, and a cost M the fused one. The objective separates into G's shape and its
 * total mass, which has a closed form. So only the shape is iterated: linearise, run Sinkhorn, scale to mass one.
 *
 * @param tolerance the share of the mass that may still move in the last step, which does not depend on the size
 */
public record GromovWasserstein(double epsilon, double rho, int mostSteps, int sweepsPerStep, double tolerance) {
    private static final String NAME = "gromov-wasserstein";

    /** The weights p and q each add up to one. The cost is M, if there is one. */
    public record Problem(
            Distances left,
            Distances right,
            float[] p,
            float[] q,
            @Nullable Dense cost) {}

    /**
     * The parts of the objective at a coupling of mass one.
     *
     * @param distortion the four-index sum
     * @param cost the fused term
     * @param imbalance the divergences of the two marginals from p and q, added
     * @param information the divergence of the coupling from pq'
     */
    public record Terms(double distortion, double cost, double imbalance, double information) {
        /** The objective of the shape under any weights, so that solutions of different problems can be compared. */
        public double objective(double epsilon, double rho) {
            return distortion + cost + 2 * epsilon * information + (Double.isFinite(rho) ? 2 * rho * imbalance : 0);
        }
    }

    /** The minimiser is the coupling, which adds up to one, times the mass. */
    public record Solution(Dense coupling, double mass, Terms terms, Convergence convergence) {}

    public Solution solve(Problem problem) {
        return solve(problem, Couplings.independent(problem.p(), problem.q()));
    }

    /** Finds the local optimum that lies below a start of mass one. */
    public Solution solve(Problem problem, Dense start) {
        // Steps take turns with three matrices, which are large enough to keep the collector busy otherwise.
        Dense[] couplings = {start.copy(), Dense.zeros(start.rows(), start.columns())};
        Dense local = Dense.zeros(start.rows(), start.columns());
        Iterate current = new Iterate(problem, couplings[0], local);
        double[] potentials = new double[problem.q().length];
        double information = 0;
        double residual = Double.POSITIVE_INFINITY;
        int steps = 0;
        while (steps < mostSteps && residual > tolerance) {
            // Early steps are far from the optimum, and are not worth solving closely.
            double accuracy = Math.max(tolerance, Math.min(residual, 1) / 10) / 10;
            Dense cost = current.halfGradient();
            Sinkhorn.Plan plan = new Sinkhorn(epsilon, rho, sweepsPerStep, accuracy)
                    .solve(cost, problem.p(), problem.q(), potentials, couplings[(steps + 1) % 2]);
            potentials = plan.columnPotentials();
            double mass = plan.coupling().sum();
            if (!(mass > 0 && Double.isFinite(mass))) {
                throw new ArithmeticException(
                        "Transport has no finite solution at epsilon " + epsilon + " and rho " + rho);
            }
            double moved = normalise(plan.coupling(), (float) (1 / mass), current.coupling);
            residual = Math.max(moved, plan.convergence().residual());
            double expectedCost = inner(cost, plan.coupling());
            current = new Iterate(problem, plan.coupling(), local);
            double expectedExponent = mean(plan.rowPotentials(), current.rowMasses)
                    + mean(potentials, current.columnMasses)
                    - expectedCost;
            information = expectedExponent / epsilon - Math.log(mass);
            steps++;
        }
        Terms terms = current.terms(information);
        return new Solution(
                current.coupling,
                Math.exp(-terms.objective(epsilon, rho) / (4 * rho + 2 * epsilon)),
                terms,
                new Convergence(NAME, steps, residual, residual <= tolerance));
    }

    /** The four-index sum at a coupling of mass one. */
    public static double distortion(Problem problem, Dense coupling) {
        return new Iterate(problem, coupling, Dense.zeros(coupling.rows(), coupling.columns())).distortion;
    }

    /** A coupling with the problem linearised at it. */
    private static final class Iterate {
        private final Problem problem;
        private final Dense coupling;
        private final float[] rowMasses;
        private final float[] columnMasses;
        private final Dense ones;
        private final Dense local;
        private final double distortion;

        /** @param local is written over */
        Iterate(Problem problem, Dense coupling, Dense local) {
            this.local = local;
            this.problem = problem;
            this.coupling = coupling;
            rowMasses = Couplings.rowMasses(coupling);
            columnMasses = Couplings.columnMasses(coupling);
            problem.left().around(coupling, problem.right(), -2, local);
            float[] byRow = problem.left().squares().weightedRowSum(rowMasses);
            Dense byColumn = Dense.row(problem.right().squares().weightedRowSum(columnMasses));
            ones = Dense.row(Dense.filled(columnMasses.length, 1));
            distortion = local.sumOverRows(row -> {
                local.addToRow(row, byRow[row], ones, 0);
                local.addToRow(row, 1, byColumn, 0);
                return local.dot(row, coupling, row);
            });
        }

        /** Less a constant, which changes only the mass of the next plan and keeps that within a float's range. */
        Dense halfGradient() {
            Dense cost = problem.cost();
            if (cost != null) {
                local.addInPlace(0.5f, cost);
            }
            float least = (float) (distortion + fusedCost() / 2);
            local.forEachRow(row -> local.addToRow(row, -least, ones, 0));
            return local;
        }

        Terms terms(double information) {
            double imbalance = divergence(rowMasses, problem.p()) + divergence(columnMasses, problem.q());
            return new Terms(distortion, fusedCost(), imbalance, information);
        }

        private double fusedCost() {
            Dense cost = problem.cost();
            return cost == null ? 0 : inner(cost, coupling);
        }
    }

    /** Scales the coupling in place and returns the mass that has moved since the previous one. */
    private static double normalise(Dense coupling, float factor, Dense previous) {
        int width = coupling.columns();
        return coupling.sumOverRows(row ->
                        Kernels.BEST.scaleAndCompare(factor, coupling.values(), previous.values(), row * width, width))
                / 2;
    }

    private static double inner(Dense a, Dense b) {
        return a.sumOverRows(row -> a.dot(row, b, row));
    }

    private static double mean(double[] values, float[] weights) {
        double sum = 0;
        for (int i = 0; i < values.length; i++) {
            sum += values[i] * weights[i];
        }
        return sum;
    }

    private static double divergence(float[] masses, float[] weights) {
        double sum = 0;
        for (int i = 0; i < masses.length; i++) {
            sum += masses[i] > 0 ? masses[i] * Math.log((double) masses[i] / weights[i]) : 0;
        }
        return sum;
    }
}
