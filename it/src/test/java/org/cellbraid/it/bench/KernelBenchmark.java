package org.cellbraid.it.bench;

import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.cellbraid.solvers.kernels.Kernels;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** The kernels on data that fits the cache. The arguments are the flags of the JVM that runs them. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 2, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
public class KernelBenchmark {
    private static final int LENGTH = 4096;
    private static final int DIMENSIONS = 48;
    private static final int ROWS = 64;

    private final float[] x = Dense.gaussian(1, LENGTH, 1).values();
    private final float[] y = new float[LENGTH];
    private final float[] loadings = Dense.gaussian(LENGTH, DIMENSIONS, 2).values();
    private final int[] features = Indices.draw(LENGTH, 1000, 3);
    private final float[] best = new float[15 * Kernels.PANEL_WIDTH];
    private final float[] labels = new float[best.length];
    private int start;

    public static void main(String[] flags) throws RunnerException {
        new Runner(new OptionsBuilder()
                        .include(KernelBenchmark.class.getSimpleName())
                        .jvmArgs(flags)
                        .build())
                .run();
    }

    @Benchmark
    public float dot() {
        return Kernels.BEST.dot(x, 0, loadings, 0, LENGTH);
    }

    @Benchmark
    public float[] addScaled() {
        Kernels.BEST.addScaled(1e-6f, x, 0, y, 0, LENGTH);
        return y;
    }

    @Benchmark
    public float[] dotRows() {
        Kernels.BEST.dotRows(loadings, 0, Kernels.TILE_ROWS, x, y);
        return y;
    }

    @Benchmark
    public float[] exp() {
        Kernels.BEST.exp(y, 0, LENGTH, -1);
        return y;
    }

    @Benchmark
    public float[] combineRows() {
        Kernels.BEST.combineRows(features, x, 0, features.length, loadings, DIMENSIONS, y, 0);
        return y;
    }

    @Benchmark
    public float[] innerProducts() {
        Kernels.BEST.innerProducts(loadings, 0, ROWS, DIMENSIONS, x, y);
        return y;
    }

    @Benchmark
    public float[] keepGreatest() {
        Arrays.fill(best, Float.NEGATIVE_INFINITY);
        // Other scores each time, or the processor learns the plain loop's branches by heart.
        start = (start + 1009) % (loadings.length - LENGTH);
        System.arraycopy(loadings, start, y, 0, LENGTH);
        Kernels.BEST.keepGreatest(y, features, 0, ROWS, best, labels);
        return labels;
    }
}
