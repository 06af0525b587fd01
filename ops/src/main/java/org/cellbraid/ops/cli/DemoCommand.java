package org.cellbraid.ops.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.cellbraid.actors.kafka.Submission;
import org.cellbraid.actors.kafka.Submitter;
import org.cellbraid.formats.evaluation.Evaluation;
import org.cellbraid.formats.samples.Input;
import org.cellbraid.formats.settings.SettingsReader;
import org.cellbraid.formats.simulated.SimulationFiles;
import org.cellbraid.ops.client.ApiClient;
import org.cellbraid.ops.server.Configuration;
import org.cellbraid.ops.server.Server;
import org.cellbraid.solvers.labels.LabelTransfer;
import org.cellbraid.solvers.simulate.Simulation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Starts the service and streams simulated samples through Kafka.")
@SuppressWarnings("NullAway.Init")
final class DemoCommand implements Callable<Integer> {
    private static final String PROJECT = "demo";
    private static final int CELLS_IN_A_SAMPLE = 800;
    private static final Duration PATIENCE = Duration.ofMinutes(10);
    private static final Duration BETWEEN_SAMPLES = Duration.ofSeconds(6);

    @Option(names = "--once", description = "Prints the scores and exits.")
    private boolean once;

    @Option(
            names = "--state",
            paramLabel = "DIR",
            description = "Where everything is kept (default: a temporary folder).")
    private Optional<Path> state = Optional.empty();

    @Mixin
    private PortOptions ports;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path scratch = ScratchFolder.create();
        Server server = ServeCommand.start(new Server.Options(
                state.orElse(scratch.resolve("state")),
                Optional.empty(),
                ports.kafka.orElse(0),
                ports.http.orElse(0),
                Optional.empty(),
                Optional.empty(),
                Configuration.load(Optional.empty())));
        ScratchFolder.beforeRemoval(server::close);
        // The same samples whether or not it stays, so that a kept state folder takes them as duplicates.
        int samples = 8;
        Path files = scratch.resolve("samples");
        // Each assay has one type that the other lacks, to show private populations.
        SimulationFiles.write(new Simulation.Design(samples * CELLS_IN_A_SAMPLE, samples, 0.2, 4_000, 1, 0), files);
        ApiClient api = new ApiClient(server.address());
        try (Submitter submitter = new Submitter(server.kafka())) {
            for (int number = 1; number <= samples; number++) {
                submitter.submit(UUID.randomUUID().toString(), submission(files, number));
                System.err.println("sent sample " + number + " of " + samples);
                Thread.sleep(once ? 0 : BETWEEN_SAMPLES.toMillis());
            }
        }
        Path result = Files.createDirectory(scratch.resolve("result"));
        api.download(PROJECT, OptionalInt.of(api.awaitSettled(PROJECT, PATIENCE)), result);
        EvaluateCommand.print(Evaluation.of(result, files.resolve(SimulationFiles.TRUTH), Optional.empty()));
        return once ? ExitStatus.DONE : ServeCommand.awaitEnd(server);
    }

    private static Submission submission(Path files, int number) {
        String name = "sample-" + number;
        return new Submission(
                PROJECT,
                name,
                Stream.of("rna", "atac")
                        .map(modality -> new Input(modality, name, SimulationFiles.sampleFile(files, modality, number)))
                        .toList(),
                Map.of(LabelTransfer.LABELS.name(), "cell_type"),
                number == 1
                        ? Map.of(SettingsReader.ANNOTATION.name(), files.resolve(SimulationFiles.ANNOTATION))
                        : Map.of());
    }
}
