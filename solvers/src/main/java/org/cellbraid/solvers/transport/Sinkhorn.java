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
        float[] weights = new float[count];
        Arrays.fill(weights, 1f / count);
        return weights;
    }

    public Plan solve(Dense cost, float[] p, float[] q) {
        return solve(cost, p, q, new double[q.length]);
    }

    /** Starts from the column potentials of a similar problem. */
    public Plan solve(Dense cost, float[] p, float[] q, double[] columnPotentials) {
        Run run = new Run(cost, p, q, columnPotentials.clone());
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
        private final Dense stripeSums;

        Run(Dense cost, float[] p, float[] q, double[] g) {
            this.cost = cost;
            this.p = p;
            this.q = q;
            this.g = g;
            width = q.length;
            stripeRows = Math.max(Math.max(64, p.length / MOST_STRIPES), STRIPE_ENTRIES / width);
            f = new double[p.length];
            kernel = Dense.zeros(p.length, width);
            rowShifts = new double[p.length];
            columnShifts = new double[width];
            scaling = new float[width];
            stripeSums = Dense.zeros((p.length + stripeRows - 1) / stripeRows, width);
            absorb();
        }

        private void absorb() {
            System.arraycopy(g, 0, columnShifts, 0, width);
            float[] exponents = new float[width];
            for (int j = 0; j < width; j++) {
                exponents[j] = (float) (g[j] / epsilon);
            }
            Parallel.forRanges(p.length, stripeRows, (from, to) -> {
                for (int i = from; i < to; i++) {
                    System.arraycopy(exponents, 0, kernel.values(), i * width, width);
                    kernel.addToRow(i, (float) (-1 / epsilon), cost, i);
                    float greatest = Kernels.BEST.max(kernel.values(), i * width, width);
                    Kernels.BEST.exp(kernel.values(), i * width, width, -greatest);
                    rowShifts[i] = -greatest * epsilon;
                }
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

        /** Fits row i's potential to the columns' and returns the factor that makes its kernel row a coupling row. */
        private float fitRow(int i) {
            double sum = Kernels.BEST.dot(kernel.values(), i * width, scaling, 0, width);
            f[i] = damping * (rowShifts[i] - epsilon * Math.log(sum));
            return (float) (p[i] * Math.exp(Math.min(-Kernels.LEAST_EXPONENT, (f[i] - rowShifts[i]) / epsilon)));
        }

        /** Returns the mean relative change of the column masses. */
        double sweep() {
            updateScaling();
            Arrays.fill(stripeSums.values(), 0);
            Parallel.forRanges(p.length, stripeRows, (from, to) -> {
                for (int i = from; i < to; i++) {
                    stripeSums.addToRow(from / stripeRows, fitRow(i), kernel, i);
                }
            });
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
                for (int i = from; i < to; i++) {
                    scaleRow(i * width, fitRow(i));
                }
            });
            return kernel;
        }

        private void scaleRow(int at, float factor) {
            float[] values = kernel.values();
            for (int j = 0; j < width; j++) {
                values[at + j] *= factor * scaling[j];
            }
        }
    }
}
