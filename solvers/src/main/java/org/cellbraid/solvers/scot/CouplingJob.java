package org.cellbraid.solvers.scot;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.cellbraid.solvers.geometry.Cloud;
import org.cellbraid.solvers.geometry.HopDistances;
import org.cellbraid.solvers.jobs.Job;
import org.cellbraid.solvers.jobs.JobKind;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.parallel.Parallel;
import org.cellbraid.solvers.transport.Couplings;
import org.cellbraid.solvers.transport.Distances;
import org.cellbraid.solvers.transport.GromovWasserstein;
import org.cellbraid.solvers.transport.Sinkhorn;
import org.jspecify.annotations.Nullable;

/**
 * Couples the anchor with one other modality. Where there is a choice of epsilon or rho, each pair of values is tried on
 * a few hundred cells, and the best is then solved on all.
 */
public record CouplingJob(
        Cloud anchor, int anchorK, Cloud other, int otherK, List<Double> epsilons, List<Double> rhos, long seed)
        implements Job<CouplingJob.Coupled> {
    private static final int TRIAL_CELLS = 320;
    private static final int JUDGED_STEPS = 3;
    private static final int TRIAL_STEPS = 30;
    private static final int TRIAL_SWEEPS = 15;
    private static final int RANK = 64;
    private static final int STEPS = 200;
    private static final int SWEEPS = 30;
    private static final double TOLERANCE = 0.005;

    /** Candidates are compared under these weights, since their own objectives reward throwing mass away. */
    private static final double COMMON_EPSILON = 0.003;

    private static final double COMMON_RHO = 0.5;

    public record Coupled(GromovWasserstein.Solution solution, double epsilon, double rho) {}

    private record Trial(double epsilon, double rho, Supplier<Dense> start, double objective) {}

    @Override
    public JobKind kind() {
        return JobKind.TRANSPORT;
    }

    @Override
    public Class<Coupled> resultType() {
        return Coupled.class;
    }

    @Override
    public Coupled run() {
        Dense left = HopDistances.of(anchor.points(), anchorK);
        Dense right = HopDistances.of(other.points(), otherK);
        GromovWasserstein.Problem whole = problem(left, right, anchor.costTo(other));
        if (epsilons.size() * rhos.size() == 1) {
            return solve(whole, Couplings.independent(whole.p(), whole.q()), epsilons.get(0), rhos.get(0));
        }
        List<Trial> trials = Parallel.map(epsilons.size() * rhos.size(), i -> {
            GromovWasserstein solver = new GromovWasserstein(
                    epsilons.get(i / rhos.size()), rhos.get(i % rhos.size()), TRIAL_STEPS, TRIAL_SWEEPS, TOLERANCE);
            return trial(solver, left, right, whole, seed + i);
        });
        Trial best = Collections.min(trials, Comparator.comparingDouble(Trial::objective));
        return solve(whole, best.start().get(), best.epsilon(), best.rho());
    }

    /** Solves on a draw of the cells, and is judged after a few steps on all. */
    private Trial trial(GromovWasserstein solver, Dense left, Dense right, GromovWasserstein.Problem whole, long draw) {
        int[] rows = Indices.draw(anchor.size(), TRIAL_CELLS, draw);
        int[] columns = Indices.draw(other.size(), TRIAL_CELLS, draw);
        Dense coupling = solver.solve(problem(
                        among(left, rows),
                        among(right, columns),
                        anchor.select(rows).costTo(other.select(columns))))
                .coupling();
        Supplier<Dense> start = () -> Couplings.padded(coupling, rows, anchor.size(), columns, other.size());
        double objective = new GromovWasserstein(solver.epsilon(), solver.rho(), JUDGED_STEPS, TRIAL_SWEEPS, TOLERANCE)
                .solve(whole, start.get())
                .terms()
                .objective(COMMON_EPSILON, COMMON_RHO);
        return new Trial(solver.epsilon(), solver.rho(), start, objective);
    }

    private static Coupled solve(GromovWasserstein.Problem problem, Dense start, double epsilon, double rho) {
        return new Coupled(
                new GromovWasserstein(epsilon, rho, STEPS, SWEEPS, TOLERANCE).solve(problem, start), epsilon, rho);
    }

    private static GromovWasserstein.Problem problem(Dense left, Dense right, @Nullable Dense cost) {
        return new GromovWasserstein.Problem(
                Distances.ofRank(left, RANK),
                Distances.ofRank(right, RANK),
                Sinkhorn.uniform(left.rows()),
                Sinkhorn.uniform(right.rows()),
                cost);
    }

    private static Dense among(Dense distances, int[] chosen) {
        return distances.select(chosen).transpose().select(chosen);
    }
}
