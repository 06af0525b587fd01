package org.cellbraid.it.bench;

import java.util.function.IntToDoubleFunction;
import org.cellbraid.solvers.kernels.Kernels;
import org.cellbraid.solvers.matrix.Algebra;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.parallel.Parallel;
import org.cellbraid.solvers.transport.Sinkhorn;

/** Prints the gigabytes a second that a Sinkhorn sweep reads beyond the cache, then those of merely reading them. */
public final class SweepBenchmark {
    private static final int SIZE = 10_000;
    private static final int SWEEPS = 100;

    private SweepBenchmark() {}

    public static void main(String[] arguments) {
        Dense cost = Algebra.timesTransposed(
                Dense.gaussian(SIZE, 3, 1).unitRows(),
                Dense.gaussian(SIZE, 3, 2).unitRows());
        float[] weights = Sinkhorn.uniform(SIZE);
        // A negative tolerance is never met. The difference of two runs leaves out building the kernel.
        IntToDoubleFunction solving =
                sweeps -> best(() -> new Sinkhorn(0.2, 1, sweeps, -1).solve(cost, weights, weights));
        double sweep = (solving.applyAsDouble(2 + SWEEPS) - solving.applyAsDouble(2)) / SWEEPS;
        // The fastest way found to read an array: the product of its two halves, which keeps two streams in flight.
        int half = SIZE * SIZE / 2;
        double reading = best(() -> {
                    for (int pass = 0; pass < 10; pass++) {
                        Parallel.forRanges(
                                half,
                                1 << 20,
                                (from, to) -> weights[from >> 20] =
                                        Kernels.BEST.dot(cost.values(), from, cost.values(), half + from, to - from));
                    }
                })
                / 10;
        double gigabytes = 1e-9 * Float.BYTES * SIZE * SIZE;
        System.out.println(gigabytes / sweep + " " + gigabytes / reading);
    }

    private static double best(Runnable work) {
        double least = Double.POSITIVE_INFINITY;
        for (int run = 0; run < 3; run++) {
            long start = System.nanoTime();
            work.run();
            least = Math.min(least, (System.nanoTime() - start) / 1e9);
        }
        return least;
    }
}
