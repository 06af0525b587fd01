package org.cellbraid.ops.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.cellbraid.formats.simulated.SimulationFiles;
import org.cellbraid.formats.text.Tsv;
import org.cellbraid.messages.kafka.Json;
import org.cellbraid.messages.status.IngestionStatus;
import org.cellbraid.solvers.simulate.Simulation;
import picocli.CommandLine;

/**
 * Aligns a few simulated cells, by their genes and by geometry, so that the launcher can archive the classes that a real
 * run loads. Starting from that archive takes a fraction of the time of reading them from their jars.
 */
public final class Rehearsal {
    private static final List<String> MODALITIES = List.of("rna", "atac");

    private Rehearsal() {}

    public static void main(String[] arguments) throws IOException {
        Path folder = ScratchFolder.create();
        List<String> linked = new ArrayList<>(List.of(
                "--labels",
                "cell_type",
                "--annotation",
                folder.resolve(SimulationFiles.ANNOTATION).toString()));
        List<String> geometric = new ArrayList<>();
        SimulationFiles.write(new Simulation.Design(400, 2, 0.1, 1_000, 0, 0), folder);
        for (String modality : MODALITIES) {
            linked.add(modality + "=" + SimulationFiles.sampleFile(folder, modality, 1));
            linked.add(modality + "=" + SimulationFiles.sampleFile(folder, modality, 2));
            geometric.add(modality + "=" + writeCurve(folder.resolve(modality + ".tsv")));
        }
        for (List<String> words : List.of(linked, geometric)) {
            words.addAll(0, List.of("align", "--out", folder.resolve("result").toString()));
            Main.run(words.toArray(String[]::new));
        }
        Json.MAPPER.readValue(Json.write(new IngestionStatus(Map.of(), Map.of())), IngestionStatus.class);
        CommandLine.usage(new StatusCommand(), System.out);
    }

    private static Path writeCurve(Path file) throws IOException {
        try (Tsv table = new Tsv(file, List.of("cell", "dim1", "dim2"))) {
            table.write(
                    60,
                    (cell, row) -> row.text("cell" + cell)
                            .number(cell / 30f)
                            .number((float) Math.sin(cell / 10.0))
                            .endRow());
        }
        return file;
    }
}
