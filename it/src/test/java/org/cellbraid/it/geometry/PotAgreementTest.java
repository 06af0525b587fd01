package org.cellbraid.it.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.cellbraid.it.Cli;
import org.cellbraid.solvers.geometry.HopDistances;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.transport.Distances;
import org.cellbraid.solvers.transport.GromovWasserstein;
import org.cellbraid.solvers.transport.Sinkhorn;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The balanced solver against POT, on the same distances and from the same start. */
@Tag("external")
class PotAgreementTest {
    private static final double EPSILON = 0.002;

    /** POT's gradient is twice our local cost, and so is its epsilon. */
    private static final String SCRIPT = """
            import sys, numpy, ot
            left, right = (numpy.loadtxt(path) for path in sys.argv[1:3])
            log = ot.gromov.entropic_gromov_wasserstein(left, right, epsilon=2 * float(sys.argv[3]), tol=1e-7, log=True)[1]
            print(log["gw_dist"])
            """;

    @Test
    void reachesTheSameDistortion(@TempDir Path folder) throws IOException {
        Dense left = HopDistances.of(Clouds.lineage(200, 1).places(), 10);
        Dense right = HopDistances.of(Clouds.lineage(170, 2).places(), 10);

        GromovWasserstein.Solution ours = new GromovWasserstein(EPSILON, Double.POSITIVE_INFINITY, 1000, 200, 1e-4)
                .solve(new GromovWasserstein.Problem(
                        Distances.exact(left),
                        Distances.exact(right),
                        Sinkhorn.uniform(left.rows()),
                        Sinkhorn.uniform(right.rows()),
                        null));
        Cli.Run theirs = Cli.run(new ProcessBuilder(
                        System.getenv().getOrDefault("CELLBRAID_PYTHON", "python3"),
                        "-c",
                        SCRIPT,
                        save(left, folder.resolve("left")),
                        save(right, folder.resolve("right")),
                        Double.toString(EPSILON)))
                .expect(0);

        assertThat(ours.convergence().converged()).isTrue();
        assertThat(ours.terms().distortion()).isCloseTo(Double.parseDouble(theirs.out()), withinPercentage(1));
    }

    private static String save(Dense matrix, Path file) throws IOException {
        return Files.write(
                        file,
                        IntStream.range(0, matrix.rows())
                                .mapToObj(row -> Arrays.toString(
                                                matrix.slice(row, row + 1).values())
                                        .replaceAll("[\\[\\],]", ""))
                                .toList())
                .toString();
    }
}
