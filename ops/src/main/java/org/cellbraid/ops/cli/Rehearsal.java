package org.cellbraid.ops.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.cellbraid.formats.simulated.SimulationFiles;
import org.cellbraid.messages.kafka.Json;
import org.cellbraid.messages.status.IngestionStatus;
import org.cellbraid.solvers.simulate.Simulation;

/**
 * Aligns a few simulated cells, so that the launcher can archive the classes that a real run loads. Starting from that
 * archive takes a fraction of the time of reading them from their jars.
 */
public final class Rehearsal {
    private Rehearsal() {}

    public static void main(String[] arguments) throws IOException {
        Path folder = ScratchFolder.create();
        SimulationFiles.write(new Simulation.Design(400, 2, 0.1, 1_000, 0, 0), folder);
        List<String> align = new ArrayList<>(List.of(
                "align",
                "--labels",
                "cell_type",
                "--out",
                folder.resolve("result").toString()));
        align.addAll(List.of(
                "--annotation", folder.resolve(SimulationFiles.ANNOTATION).toString()));
        for (String modality : List.of("rna", "atac")) {
            IntStream.of(1, 2)
                    .forEach(
                            sample -> align.add(modality + "=" + SimulationFiles.sampleFile(folder, modality, sample)));
        }
        Json.MAPPER.readValue(Json.write(new IngestionStatus(Map.of(), Map.of())), IngestionStatus.class);
        picocli.CommandLine.usage(new StatusCommand(), System.out);
        Main.main(align.toArray(String[]::new));
    }
}
