package org.cellbraid.solvers.transport;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.cellbraid.solvers.kernels.Kernels;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.parallel.Parallel;

/**
 * Entropic unbalanced transport (Chizat, Peyré, Schmitzer and Vialard 2018). Over couplings G it minimises
 *
 * <pre>{@code <C, G> + rho KL(G1 | p) + rho KL(G'1 | q) + epsilon KL(G | p q')}</pre>
 *
 * An infinite rho makes the marginals exact. Potentials are doubles, and are absorbed into the float kernel before
 * the scalings leave its range, so a small epsilon is safe. A sweep reads the kernel once, for rows and columns alike.
 */
public record Sinkhorn(double epsilon, double rho, int mostSweeps, double tolerance) {
    private static final double MOST_LOG_SCALING = 12;
    private static final int MOST_STRIPES = 32;
    private static final int STRIPE_ENTRIES = 1 << 19;

    /** The coupling is {@code p_i q_j exp((f_i + g_j - C_ij) / epsilon)}, for row and column potentials f and g. */
    public record Plan(Dense coupling, double[] rowPotentials, double[] columnPotentials, Convergence convergence) {}

    public static float[] uniform(int count) {
        return Dense.filled(count, 1f / count);
    }

    public Plan solve(Dense cost, float[] p, float[] q) {
        return solve(cost, p, q, new double[q.length], Dense.zeros(p.length, q.length));
    }

    /** Starts from the column potentials of a similar problem, and writes the coupling over a matrix of its size. */
    public Plan solve(Dense cost, float[] p, float[] q, double[] columnPotentials, Dense room) {
        Run run = new Run(cost, p, q, columnPotentials.clone(), room);
        int sweeps = 0;
        double residual = Double.POSITIVE_INFINITY;
        while (sweeps < mostSweeps && residual > tolerance) {
            residual = run.sweep();
            sweeps++;
        }
        if (Double.isNaN(residual)) {
            throw new ArithmeticException("Transport has no finite solution at epsilon " + epsilon);
        }
        return new Plan(
                run.coupling(), run.f, run.g, new Convergence("sinkhorn", sweeps, residual, residual <= tolerance));
    }

    private final class Run {
        private final Dense cost;
        private final float[] p;
        private final float[] q;
        private final int width;
        private final int stripeRows;
        private final double damping = Double.isInfinite(rho) ? 1 : rho / (rho + epsilon);
        private final double[] f;
        private final double[] g;

        /** Holds {@code exp((rowShifts_i + columnShifts_j - C_ij) / epsilon)}; each row's greatest entry is one. */
        private final Dense kernel;

        private final double[] rowShifts;
        private final double[] columnShifts;
        private final float[] scaling;

        /** With the scaling of the columns, what makes each row of the kernel a row of the coupling. */
        private final float[] rowFactors;

        Run(Dense cost, float[] p, float[] q, double[] g, Dense kernel) {
            this.cost = cost;
            this.p = p;
            this.q = q;
            this.g = g;
            width = q.length;
            stripeRows = Math.max(Math.max(64, p.length / MOST_STRIPES), STRIPE_ENTRIES / width);
            f = new double[p.length];
            this.kernel = kernel;
            rowShifts = new double[p.length];
            columnShifts = new double[width];
            scaling = new float[width];
            rowFactors = new float[p.length];
            absorb();
        }

        private void absorb() {
            System.arraycopy(g, 0, columnShifts, 0, width);
            float[] exponents = new float[width];
            for (int j = 0; j < width; j++) {
                exponents[j] = (float) (g[j] / epsilon);
            }
            kernel.forEachRow(i -> {
                System.arraycopy(exponents, 0, kernel.values(), i * width, width);
                kernel.addToRow(i, (float) (-1 / epsilon), cost, i);
                float greatest = Kernels.BEST.max(kernel.values(), i * width, width);
                Kernels.BEST.exp(kernel.values(), i * width, width, -greatest);
                rowShifts[i] = -greatest * epsilon;
            });
        }

        private void updateScaling() {
            if (IntStream.range(0, width)
                    .anyMatch(j -> Math.abs(g[j] - columnShifts[j]) > MOST_LOG_SCALING * epsilon)) {
                absorb();
            }
            for (int j = 0; j < width; j++) {
                scaling[j] = (float) (q[j] * Math.exp((g[j] - columnShifts[j]) / epsilon));
            }
        }

        /** Fits these rows' potentials and factors to the columns'. */
        private void fitRows(int from, int to) {
            Kernels.BEST.dotRows(kernel.values(), from, to, scaling, rowFactors);
            for (int i = from; i < to; i++) {
                f[i] = damping * (rowShifts[i] - epsilon * Math.log(rowFactors[i]));
                rowFactors[i] =
                        (float) (p[i] * Math.exp(Math.min(-Kernels.LEAST_EXPONENT, (f[i] - rowShifts[i]) / epsilon)));
            }
        }

        /** Fits a few rows at a time, and adds them up while they are still in the cache. */
        private Dense columnSumsOf(int stripe) {
            float[] sums = new float[width];
            int end = Math.min(p.length, (stripe + 1) * stripeRows);
            for (int from = stripe * stripeRows; from < end; from += Kernels.TILE_ROWS) {
                int to = Math.min(end, from + Kernels.TILE_ROWS);
                fitRows(from, to);
                Kernels.BEST.addRows(kernel.values(), from, to, rowFactors, sums);
            }
            return Dense.row(sums);
        }

        /** Returns the mean relative change of the column masses. */
        double sweep() {
            updateScaling();
            Dense stripeSums = Dense.stack(Parallel.map((p.length + stripeRows - 1) / stripeRows, this::columnSumsOf));
            float[] means = stripeSums.columnMeans();
            double change = 0;
            double mass = 0;
            for (int j = 0; j < width; j++) {
                double sum = Math.max((double) means[j] * stripeSums.rows(), Float.MIN_NORMAL);
                double next = damping * (columnShifts[j] - epsilon * Math.log(sum));
                change += q[j] * Math.abs(next - g[j]) / epsilon;
                mass += q[j];
                g[j] = next;
            }
            balanceMasses();
            return change / mass;
        }

        /** The best shift between f and g has a closed form, which sweeps alone approach at a rate of epsilon / rho. */
        private void balanceMasses() {
            if (Double.isFinite(rho)) {
                double shift = rho / 2 * (logMass(p, f) - logMass(q, g));
                Arrays.setAll(g, j -> g[j] - shift);
            }
        }

        private double logMass(float[] weights, double[] potentials) {
            double least = Arrays.stream(potentials).min().orElse(0);
            double sum = 0;
            for (int i = 0; i < weights.length; i++) {
                sum += weights[i] * Math.exp((least - potentials[i]) / rho);
            }
            return Math.log(sum) - least / rho;
        }

        Dense coupling() {
            updateScaling();
            Parallel.forRanges(p.length, stripeRows, (from, to) -> {
                fitRows(from, to);
                for (int i = from; i < to; i++) {
                    Kernels.BEST.multiply(rowFactors[i], scaling, kernel.values(), i * width);
                }
            });
            return kernel;
        }
    }
}
