package org.cellbraid.solvers.linked;

import java.util.ArrayList;
import java.util.List;
import org.cellbraid.solvers.jobs.Job;
import org.cellbraid.solvers.jobs.JobKind;
import org.cellbraid.solvers.matrix.Algebra;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.LinearMap;
import org.cellbraid.solvers.transport.Convergence;
import org.cellbraid.solvers.transport.Sinkhorn;

/**
 * Sharpens two maps on landmark cells. Unbalanced transport couples the landmarks by their similarity; a ridge
 * canonical correlation analysis under that coupling gives new maps and a new similarity; and so on. This is fused
 * Gromov-Wasserstein with an inner-product cost, at O(landmarks² x dimensions) a round.
 *
 * @param left the landmarks' reduced coordinates
 * @param leftStart the map whose similarity makes up half of every round's, so that the fit cannot drift from the genes
 */
public record RefitJob(Dense left, Dense right, LinearMap leftStart, LinearMap rightStart)
        implements Job<RefitJob.Maps> {
    static final double EPSILON = 0.05;
    static final double RHO = 0.3;
    static final double RIDGE = 0.3;
    static final int ROUNDS = 2;
    static final int DIMENSIONS = 32;

    public record Maps(LinearMap left, LinearMap right, List<Convergence> convergence) {}

    @Override
    public JobKind kind() {
        return JobKind.TRANSPORT;
    }

    @Override
    public Class<Maps> resultType() {
        return Maps.class;
    }

    @Override
    public Maps run() {
        Sinkhorn sinkhorn = new Sinkhorn(EPSILON, RHO, 200, 1e-3);
        float[] p = Sinkhorn.uniform(left.rows());
        float[] q = Sinkhorn.uniform(right.rows());
        double[] potentials = new double[right.rows()];
        List<Convergence> convergence = new ArrayList<>();
        LinearMap leftMap = leftStart;
        LinearMap rightMap = rightStart;
        Dense cost = Dense.zeros(p.length, q.length);
        Dense coupling = Dense.zeros(p.length, q.length);
        for (int round = 0; round < ROUNDS; round++) {
            Algebra.times(
                    both(left, leftStart, leftMap).scaled(-0.5f).transpose(), both(right, rightStart, rightMap), cost);
            Sinkhorn.Plan plan = sinkhorn.solve(cost, p, q, potentials, coupling);
            potentials = plan.columnPotentials();
            convergence.add(plan.convergence());

            Weighted u = Weighted.of(left, coupling.weightedColumnSum(q));
            Weighted v = Weighted.of(right, coupling.weightedRowSum(p));
            float mass = Dense.column(v.masses()).columnMeans()[0] * q.length * p.length;
            Dense cross = Algebra.transposedTimes(u.whitened(), Algebra.times(coupling, v.whitened()))
                    .scaled(1 / mass);
            Algebra.Svd svd = Algebra.svd(cross);
            leftMap = u.map(svd.left(), svd.values());
            rightMap = v.map(svd.right(), svd.values());
        }
        return new Maps(leftMap, rightMap, convergence);
    }

    /** The cells as columns, with their places under one map above those under the other, so that one product adds the two similarities. */
    private static Dense both(Dense cells, LinearMap first, LinearMap second) {
        return Dense.stack(
                List.of(first.apply(cells).transpose(), second.apply(cells).transpose()));
    }

    /** One side's landmarks, centred and whitened under the masses that the coupling gives them. */
    private record Weighted(float[] masses, float[] centre, Dense whitening, Dense whitened) {
        static Weighted of(Dense cells, float[] masses) {
            Dense column = Dense.column(masses);
            float[] weights =
                    column.scaled(1 / (column.columnMeans()[0] * masses.length)).values();
            float[] centre = cells.weightedRowSum(weights);
            Dense centred = cells.minusRow(centre);
            // The ridge is relative to a typical dimension, so it damps the weak ones, which are mostly noise.
            double typical = Dense.column(centred.columnScales()).columnMeans()[0];
            Dense covariance = Algebra.transposedTimes(centred.scaleRows(weights), centred);
            Dense whitening = Algebra.power(covariance, RIDGE * typical * typical, -0.5);
            return new Weighted(masses, centre, whitening, Algebra.times(centred, whitening));
        }

        LinearMap map(Dense directions, float[] correlations) {
            Dense scaled = directions.scaleColumns(correlations).withColumns(Math.min(DIMENSIONS, correlations.length));
            return new LinearMap(centre, Algebra.times(whitening, scaled));
        }
    }
}
