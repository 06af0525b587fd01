package org.cellbraid.solvers.geometry;

import java.util.Arrays;
import org.cellbraid.solvers.jobs.Job;
import org.cellbraid.solvers.jobs.JobKind;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.parallel.Parallel;
import org.cellbraid.solvers.transport.Couplings;
import org.cellbraid.solvers.transport.Distances;
import org.cellbraid.solvers.transport.GromovWasserstein;

/**
 * Carries a reading over from the groups to the landmarks.
 *
 * @param start a coupling of the groups; landmarks whose group it leaves out take no part
 */
public record RefineJob(Side left, Side right, Dense start) implements Job<GromovWasserstein.Solution> {
    static final double EPSILON = 0.002;

    /** Corresponding populations whose shares differ by less than this factor may differ by their borders alone. */
    private static final double RARER = 1.3;

    private static final int RANK = 48;
    private static final int STEPS = 60;
    private static final int SWEEPS = 20;
    private static final double TOLERANCE = 0.005;

    /**
     * @param present the landmarks that take part
     * @param weights their masses
     * @param stretch see {@link HopDistances#stretchFor}
     */
    public record Side(Cloud cloud, int[] groupOf, int[] present, float[] weights, float stretch) {
        /** Corresponding populations are made to weigh the same, so that the commoner does not spill into neighbours. */
        static Side of(Cloud cloud, Outline own, Outline target, Reading loose) {
            boolean[] matched = loose.matched();
            int[] present = Indices.where(cloud.size(), point -> matched[own.groupOf()[point]]);
            Dense flows = own.flowsTo(target, loose.coupling());
            Dense sent = Couplings.conditional(flows);
            Dense received = Couplings.conditional(flows.transpose());
            float[] shares = sharesOf(own, loose);
            float[] otherShares = sharesOf(target, loose.transposed());
            boolean comparable = own.discrete() && target.discrete() && present(shares) == present(otherShares);
            for (int i = 0; comparable && i < shares.length; i++) {
                for (int j = 0; j < otherShares.length; j++) {
                    if (sent.get(i, j) > 0.5
                            && received.get(j, i) > 0.5
                            && Math.abs(Math.log(shares[i] / otherShares[j])) > Math.log(RARER)) {
                        shares[i] = (float) Math.sqrt(shares[i] * otherShares[j]);
                    }
                }
            }
            int[] populationOf = Indices.select(own.populationOf(), Indices.select(own.groupOf(), present));
            return new Side(
                    cloud,
                    own.groupOf(),
                    present,
                    Groups.means(populationOf, shares.length).toDense().weightedRowSum(Couplings.normalised(shares)),
                    own.stretch());
        }

        private static int present(float[] shares) {
            return Indices.where(shares.length, population -> shares[population] > 0).length;
        }

        /** Each population's share of the cells that have a counterpart. */
        private static float[] sharesOf(Outline outline, Reading reading) {
            boolean[] matched = reading.matched();
            float[] weights = outline.weights().clone();
            Arrays.stream(Indices.where(weights.length, group -> !matched[group]))
                    .forEach(group -> weights[group] = 0);
            return Couplings.normalised(outline.byPopulation(weights));
        }

        private Distances distances() {
            return Distances.ofRank(
                    HopDistances.stretched(
                            HopDistances.atSeveralScales(cloud.points().select(present)), stretch),
                    RANK);
        }

        private SparseRows means(int groups) {
            return Groups.means(Indices.select(groupOf, present), groups);
        }
    }

    @Override
    public JobKind kind() {
        return JobKind.TRANSPORT;
    }

    @Override
    public Class<GromovWasserstein.Solution> resultType() {
        return GromovWasserstein.Solution.class;
    }

    double rho() {
        return ReadingsJob.rhoFor(left.cloud());
    }

    /** The coupling has a row or column for every landmark. */
    @Override
    public GromovWasserstein.Solution run() {
        Dense cost = left.cloud().select(left.present()).costTo(right.cloud().select(right.present()));
        GromovWasserstein.Problem problem = Parallel.both(
                left::distances,
                right::distances,
                (here, there) -> new GromovWasserstein.Problem(here, there, left.weights(), right.weights(), cost));
        GromovWasserstein.Solution solution = new GromovWasserstein(EPSILON, rho(), STEPS, SWEEPS, TOLERANCE)
                .solve(
                        problem,
                        Couplings.between(
                                left.means(start.rows()).transpose(),
                                start,
                                right.means(start.columns()).transpose()));
        Dense coupling = Couplings.padded(
                solution.coupling(),
                left.present(),
                left.cloud().size(),
                right.present(),
                right.cloud().size());
        return new GromovWasserstein.Solution(coupling, solution.mass(), solution.terms(), solution.convergence());
    }
}
