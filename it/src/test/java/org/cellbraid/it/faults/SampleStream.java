package org.cellbraid.it.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cellbraid.actors.kafka.KafkaAccess;
import org.cellbraid.actors.kafka.Submission;
import org.cellbraid.actors.kafka.Submitter;
import org.cellbraid.actors.store.Folders;
import org.cellbraid.formats.evaluation.Evaluation;
import org.cellbraid.formats.samples.Input;
import org.cellbraid.formats.simulated.SimulationFiles;
import org.cellbraid.it.Cli;
import org.cellbraid.it.Measured;
import org.cellbraid.it.Tables;
import org.cellbraid.messages.kafka.Notice;
import org.cellbraid.messages.status.ProjectStatus;
import org.cellbraid.ops.client.ApiClient;
import org.cellbraid.ops.server.Server;
import org.cellbraid.solvers.evaluate.Scores;
import org.cellbraid.solvers.simulate.Simulation;

/** A stream of small simulated samples for one project, and what must hold after it, whatever happened meanwhile. */
final class SampleStream {
    static final String PROJECT = "stream";
    static final int LENGTH = Form.of(6, 40);
    private static final int CELLS = Form.of(60, 25);
    private static final Path FOLDER = Cli.ROOT.resolve("it/target/stream-" + UUID.randomUUID());
    private static final SampleStream SHARED = new SampleStream();

    private Scores undisturbed;

    private SampleStream() {
        try {
            SimulationFiles.write(new Simulation.Design(CELLS * LENGTH, LENGTH, 0.2, 1000, 0, 0), FOLDER);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> Folders.delete(FOLDER)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static SampleStream get() {
        return SHARED;
    }

    Path file(String modality, int number) {
        return SimulationFiles.sampleFile(FOLDER, modality, number);
    }

    Submission sample(String project, String name, int number) {
        return new Submission(
                project,
                name,
                Stream.of("rna", "atac")
                        .map(modality -> new Input(modality, name, file(modality, number)))
                        .toList(),
                Map.of(),
                number == 1 ? Map.of("annotation", FOLDER.resolve(SimulationFiles.ANNOTATION)) : Map.of());
    }

    /** Sends the samples from one number to another, each until Kafka acknowledges it, as a facility's script would. */
    void send(KafkaAccess kafka, int first, int last) {
        for (int number = first; number <= last; number++) {
            Submission sample = sample(PROJECT, "s" + number, number);
            Form.eventually().pollDelay(Duration.ZERO).untilAsserted(() -> {
                try (Submitter submitter = new Submitter(kafka)) {
                    submitter.submit(UUID.randomUUID().toString(), sample);
                }
            });
        }
    }

    /** Every sample is there once, every epoch was announced and never in two forms, and the scores are the usual ones. */
    void assertWhole(String after, ApiClient api, KafkaAccess kafka) throws Exception {
        Path result = settled(api);
        ProjectStatus status = api.project(PROJECT);
        assertThat(status.samples().stream().map(sample -> sample.name() + " " + sample.modality()))
                .containsExactlyInAnyOrderElementsOf(IntStream.rangeClosed(1, LENGTH)
                        .boxed()
                        .flatMap(number -> Stream.of("s" + number + " rna", "s" + number + " atac"))
                        .toList());
        assertThat(status.rejections()).isEmpty();
        assertThat(Tables.rows(result.resolve("cells.tsv"))).hasSize(2 * CELLS * LENGTH);
        int epochs = status.epochs().get(0).number();
        Form.eventually()
                .untilAsserted(() -> assertThat(Records.notices(kafka, Notice.EpochPublished.class).stream()
                                .filter(epoch -> epoch.project().equals(PROJECT))
                                .distinct()
                                .map(Notice.EpochPublished::epoch)
                                .filter(number -> number <= epochs))
                        .containsExactlyElementsOf(
                                IntStream.rangeClosed(1, epochs).boxed().toList()));
        runUndisturbed();
        Scores scores = scores(result);
        Measured.report(String.format(
                Locale.ROOT,
                "after %s: %d samples, %d epochs, FOSCTTM %.4f against %.4f, accuracy %.4f against %.4f",
                after,
                LENGTH,
                epochs,
                scores.foscttm(),
                undisturbed.foscttm(),
                scores.accuracy(),
                undisturbed.accuracy()));
        assertThat(scores.foscttm()).isCloseTo(undisturbed.foscttm(), within(0.005));
        assertThat(scores.accuracy()).isCloseTo(undisturbed.accuracy(), within(0.02));
    }

    private void runUndisturbed() throws Exception {
        if (undisturbed == null) {
            try (Server server =
                    InProcess.start(FOLDER.resolve("undisturbed"), Optional.empty(), Optional.empty(), "")) {
                send(server.kafka(), 1, LENGTH);
                undisturbed = scores(settled(new ApiClient(server.address())));
            }
            assertThat(undisturbed.foscttm()).as("the stream can be aligned").isLessThan(0.25);
        }
    }

    private static Path settled(ApiClient api) throws Exception {
        Path result = Files.createTempDirectory(FOLDER, "result");
        api.download(PROJECT, OptionalInt.of(api.awaitSettled(PROJECT, Form.PATIENCE)), result);
        return result;
    }

    private static Scores scores(Path result) {
        return Evaluation.of(result, FOLDER.resolve(SimulationFiles.TRUTH), Optional.of("rna"))
                .get("atac");
    }
}
