package org.cellbraid.ops.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.cellbraid.formats.simulated.SimulationFiles;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.simulate.Simulation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Writes simulated RNA and ATAC samples, their annotation and the truth about them.")
@SuppressWarnings("NullAway.Init")
final class SimulateCommand implements Callable<Integer> {
    /** A sample is held whole while it is written, and one array holds at most 2 GB. */
    private static final double MOST_CELLS_AT_FULL_DEPTH = 60_000;

    @Option(names = "--cells", required = true, paramLabel = "N", description = "Cells in each modality.")
    private int cells;

    @Option(names = "--samples", paramLabel = "K", description = "Samples that they are spread over (default: 1).")
    private int samples = 1;

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "Where the files go.")
    private Path out;

    @Option(
            names = "--depth",
            paramLabel = "FRACTION",
            description = "1 is about 2,000 genes and 7,000 peaks a cell (default: 1, and 0.1 above 200,000 cells).")
    private Optional<Double> depth = Optional.empty();

    @Option(
            names = "--genes",
            paramLabel = "N",
            description = "Genes in the genome, each with six peaks (default: 28,000).")
    private int genes = Simulation.Design.FACILITY_GENES;

    @Option(
            names = "--private",
            paramLabel = "N",
            description = "Cell types that each modality has and the other lacks (default: 0).")
    private int privateTypes;

    @Option(names = "--seed", paramLabel = "N", description = "Seed of the simulation (default: 0).")
    private long seed;

    @Override
    public Integer call() throws IOException {
        double fraction = depth.orElse(cells > 200_000 ? 0.1 : 1);
        require(samples >= 1 && cells >= samples, "--samples must be at least 1, and --cells at least --samples");
        require(fraction >= 0.001 && fraction <= 10, "--depth must be from 0.001 to 10");
        require(genes >= 500 && genes <= 100_000, "--genes must be from 500 to 100000");
        require(
                privateTypes >= 0 && privateTypes <= Simulation.Design.MOST_PRIVATE_TYPES,
                "--private must be from 0 to " + Simulation.Design.MOST_PRIVATE_TYPES);
        int needed = (int) Math.ceil(cells * fraction / MOST_CELLS_AT_FULL_DEPTH);
        require(
                samples >= needed,
                "a sample of that size is too large to write; give --samples " + needed + " or more");
        SimulationFiles.write(new Simulation.Design(cells, samples, fraction, genes, privateTypes, seed), out);
        System.out.println("simulated " + cells + " cells a modality, written to " + out);
        return ExitStatus.DONE;
    }

    private static void require(boolean holds, String message) {
        if (!holds) {
            throw new BadInputException(message);
        }
    }
}
