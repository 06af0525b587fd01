package org.cellbraid.it.bench;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.transport.Distances;
import org.cellbraid.solvers.transport.GromovWasserstein;
import org.cellbraid.solvers.transport.Sinkhorn;

/** Solves balanced transport on the distances that POT used. Prints the seconds, and the objective on exact distances. */
public final class GromovBenchmark {
    /** POT's gradient is twice the local cost, so its epsilon of 0.01 is this one. */
    private static final double EPSILON = 0.005;

    private static final int RANK = 128;

    private GromovBenchmark() {}

    public static void main(String[] arguments) throws IOException {
        Dense left = read(Path.of(arguments[0], "rna.distances"));
        Dense right = read(Path.of(arguments[0], "atac.distances"));
        float[] p = Sinkhorn.uniform(left.rows());
        float[] q = Sinkhorn.uniform(right.rows());
        long start = System.nanoTime();
        Dense coupling = new GromovWasserstein(EPSILON, Double.POSITIVE_INFINITY, 20, 1000, 1e-3)
                .solve(new GromovWasserstein.Problem(
                        Distances.ofRank(left, RANK), Distances.ofRank(right, RANK), p, q, null))
                .coupling();
        double seconds = (System.nanoTime() - start) / 1e9;
        System.out.println(seconds + " "
                + GromovWasserstein.distortion(
                        new GromovWasserstein.Problem(Distances.exact(left), Distances.exact(right), p, q, null),
                        coupling));
    }

    private static Dense read(Path file) throws IOException {
        var floats = ByteBuffer.wrap(Files.readAllBytes(file))
                .order(ByteOrder.LITTLE_ENDIAN)
                .asFloatBuffer();
        int size = (int) Math.round(Math.sqrt(floats.remaining()));
        Dense distances = Dense.zeros(size, size);
        floats.get(distances.values());
        return distances;
    }
}
