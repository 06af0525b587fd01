package org.cellbraid.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import org.cellbraid.actors.kafka.NoticeReader;
import org.cellbraid.actors.kafka.Submission;
import org.cellbraid.actors.kafka.Submitter;
import org.cellbraid.formats.evaluation.Evaluation;
import org.cellbraid.formats.samples.Input;
import org.cellbraid.formats.simulated.SimulationFiles;
import org.cellbraid.messages.kafka.Notice;
import org.cellbraid.solvers.evaluate.Scores;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.pipeline.Aligner;
import org.cellbraid.solvers.simulate.Simulation;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A project that grows, loses a sample and is fed from a drop folder, through the real broker. */
class IncrementalServiceTest {
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    @TempDir
    static Path folder;

    @TempDir
    Path work;

    private static Path data;
    private static Path drop;
    private static RunningService service;

    @BeforeAll
    static void start() throws IOException {
        data = folder.resolve("data");
        drop = Files.createDirectory(folder.resolve("drop"));
        SimulationFiles.write(new Simulation.Design(2000, 4, 0.15, 2000, 0, 0), data);
        Path config = Files.writeString(
                folder.resolve("cellbraid.conf"), "cellbraid.epochs { pause = 1s, settle-pause = 1h, keep = 3 }");
        service = new RunningService(folder, "--watch", drop, "--config", config);
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    private static void submit(String project, String sample, Path genes, Input... inputs) throws IOException {
        try (Submitter submitter = new Submitter(service.access())) {
            submitter.submit(
                    UUID.randomUUID().toString(),
                    new Submission(project, sample, List.of(inputs), Map.of(), Map.of("annotation", genes)));
        }
    }

    private static void submit(String project, int number) throws IOException {
        submit(
                project,
                "s" + number,
                data.resolve("genes.gtf.gz"),
                new Input("rna", "", SimulationFiles.sampleFile(data, "rna", number)),
                new Input("atac", "", SimulationFiles.sampleFile(data, "atac", number)));
    }

    @Test
    void placesRealignsSettlesAndRetracts() throws Exception {
        for (int number = 1; number <= 3; number++) {
            submit("growing", number);
        }
        service.export("growing", work.resolve("three"), "--settled").expect(0);
        int settled = Tables.summary(work.resolve("three")).path("epoch").asInt();

        try (NoticeReader notices = new NoticeReader(service.access())) {
            submit("growing", 4);
            Notice.Placed placed = notices.await(
                            Notice.Placed.class, notice -> notice.sample().equals("s4"), PATIENCE)
                    .orElseThrow();
            assertThat(placed.provisional()).isTrue();
            assertThat(placed.epoch()).isEqualTo(settled);
            assertThat(placed.statuses().get("atac").get("matched")).isGreaterThan(450);
            assertThat(notices.await(
                                    Notice.EpochPublished.class,
                                    notice -> notice.project().equals("growing"),
                                    PATIENCE)
                            .orElseThrow()
                            .settled())
                    .isFalse();
        }
        service.export("growing", work.resolve("four")).expect(0);
        assertThat(Tables.summary(work.resolve("four")).path("provisional").asBoolean())
                .isTrue();
        assertThat(Tables.summary(work.resolve("four")).at("/change/movement").asDouble())
                .isStrictlyBetween(0.0, 0.3);
        assertThat(Evaluation.of(work.resolve("four"), data.resolve("truth.tsv"), Optional.empty())
                        .get("atac")
                        .accuracy())
                .isGreaterThan(0.9);
        service.export("growing", work.resolve("earlier"), "--epoch", settled).expect(0);
        assertThat(work.resolve("earlier/embedding.tsv")).hasSameBinaryContentAs(work.resolve("three/embedding.tsv"));

        Cli.run("retract", "--kafka", service.kafka(), "--project", "growing", "--sample", "s4", "--wait")
                .expect(0);
        service.export("growing", work.resolve("after"), "--settled").expect(0);
        assertThat(Tables.rows(work.resolve("after/cells.tsv")))
                .hasSize(3000)
                .noneMatch(row -> row.get("sample").equals("s4"));
        assertThat(service.export("growing", work.resolve("gone"), "--epoch", settled + 1)
                        .expect(2)
                        .err())
                .contains("retracted");
    }

    @Test
    void settlesAsAlignDoesWhateverTheOrderOfArrival() throws Exception {
        List<Sample> samples = new ArrayList<>(RealSamplesTest.withOwnPeakSets());
        Path truth = RealData.path("pbmc-multiome/truth.tsv");
        Scores aligned = Samples.score(new Aligner(RealData.withGenome("hg38")).align(samples), truth);
        Collections.shuffle(samples, new Random(2));

        for (Sample sample : samples) {
            submit(
                    "shuffled",
                    sample.name(),
                    RealData.path("annotation/hg38.gtf.gz"),
                    new Input(sample.modality(), "", Samples.save(sample, work)));
            if (samples.indexOf(sample) == 6) {
                service.api().awaitSettled("shuffled", PATIENCE);
            }
        }
        service.export("shuffled", work.resolve("result"), "--settled").expect(0);

        Scores streamed =
                Evaluation.of(work.resolve("result"), truth, Optional.empty()).get("atac");
        Measured.report("aligned " + aligned + ", streamed " + streamed);
        assertThat(streamed.foscttm()).isCloseTo(aligned.foscttm(), within(0.005));
        assertThat(streamed.accuracy()).isCloseTo(aligned.accuracy(), within(0.02));
    }

    @Test
    void takesADroppedSampleOnlyOnceItIsMarked() throws Exception {
        Files.copy(
                data.resolve("genes.gtf.gz"),
                Files.createDirectories(drop.resolve("dropped")).resolve("genes.gtf.gz"));
        for (String sample : List.of("complete", "copying")) {
            Path target = Files.createDirectory(drop.resolve("dropped").resolve(sample));
            Files.copy(data.resolve("rna-1.h5ad"), target.resolve("rna.h5ad"));
            Files.copy(data.resolve("atac-1.h5ad"), target.resolve("peaks.h5ad"));
        }

        try (NoticeReader notices = new NoticeReader(service.access())) {
            Files.createFile(drop.resolve("dropped/complete/READY"));

            assertThat(notices.await(
                                    Notice.EpochPublished.class,
                                    notice -> notice.project().equals("dropped"),
                                    PATIENCE)
                            .orElseThrow()
                            .samples())
                    .containsExactly("complete");
        }
    }
}
