package org.cellbraid.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.cellbraid.actors.kafka.NoticeReader;
import org.cellbraid.formats.evaluation.Evaluation;
import org.cellbraid.formats.simulated.SimulationFiles;
import org.cellbraid.formats.store.Checksums;
import org.cellbraid.messages.kafka.Notice;
import org.cellbraid.messages.kafka.Topics;
import org.cellbraid.solvers.evaluate.Scores;
import org.cellbraid.solvers.simulate.Simulation;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Samples in through the real broker, and results out through HTTP. */
class ServiceTest {
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    @TempDir
    static Path folder;

    @TempDir
    Path work;

    private static Path data;
    private static RunningService service;

    @BeforeAll
    static void start() throws IOException {
        data = folder.resolve("data");
        SimulationFiles.write(new Simulation.Design(1600, 2, 0.4, 3000, 0, 0), data);
        service = new RunningService(folder, "--data-root", data);
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    @Test
    void alignsTwoSamplesAModality() throws Exception {
        boolean real = RealData.isPresent();
        Path files = real ? work : data;
        if (real) {
            for (String modality : List.of("rna", "atac")) {
                Samples.split(RealData.sample(modality, "pbmc-multiome/" + modality + ".h5ad"), 2)
                        .forEach(part -> Samples.save(part, work));
            }
        }
        Path genes = real ? RealData.path("annotation/hg38.gtf.gz") : data.resolve("genes.gtf.gz");
        Path out = work.resolve("result");

        try (NoticeReader notices = new NoticeReader(service.access())) {
            service.submit(
                            "blood",
                            "--sample",
                            "a",
                            "rna=" + files.resolve("rna-1.h5ad"),
                            "--annotation",
                            genes,
                            "--wait")
                    .expect(0);
            assertThat(service.export("blood", out, "--settled").expect(2).err())
                    .contains("waiting for a second modality");
            service.submit("blood", "--sample", "a", "atac=" + files.resolve("atac-1.h5ad"))
                    .expect(0);
            service.submit(
                            "blood",
                            "--sample",
                            "b",
                            "rna=" + files.resolve("rna-2.h5ad"),
                            "atac=" + files.resolve("atac-2.h5ad"))
                    .expect(0);
            service.export("blood", out, "--settled").expect(0);

            assertThat(notices.await(
                            Notice.EpochPublished.class,
                            epoch -> epoch.settled() && epoch.samples().equals(List.of("a", "b")),
                            PATIENCE))
                    .isPresent();
        }

        Scores scores = Evaluation.of(
                        out,
                        real ? RealData.path("pbmc-multiome/truth.tsv") : data.resolve("truth.tsv"),
                        Optional.empty())
                .get("atac");
        assertThat(scores.cells()).isEqualTo(real ? 2000 : 1600);
        assertThat(scores.foscttm()).isLessThanOrEqualTo(0.045);
        assertThat(scores.accuracy()).isGreaterThanOrEqualTo(0.88);
        assertThat(Cli.run("status", "--server", service.url()).expect(0).out()).contains("blood: settled");
        assertThat(service.get("/healthz").statusCode()).isEqualTo(200);
        assertThat(service.get("/metrics").body())
                .contains(
                        "cellbraid_samples_total{modality=\"atac\"}",
                        "cellbraid_job_seconds_count{kind=\"transport\"}");
    }

    @Test
    void rejectsABadSampleAndTakesTheNext() throws IOException {
        Path broken = Files.writeString(work.resolve("broken.h5ad"), "not HDF5");
        Path rna = data.resolve("rna-1.h5ad");

        assertThat(service.submit("mixed", "--sample", "s", "rna=" + broken, "--wait")
                        .expect(2)
                        .err())
                .contains("broken.h5ad")
                .doesNotContain("\tat ");
        assertThat(service.submit("mixed", "--sample", "s", "rna=" + rna, "--wait")
                        .expect(0)
                        .out())
                .contains("stored");
        assertThat(service.submit("mixed", "--sample", "s", "rna=" + rna, "--wait")
                        .expect(0)
                        .out())
                .contains("duplicate");
        assertThat(service.submit("mixed", "--sample", "s", "rna=" + data.resolve("rna-2.h5ad"), "--wait")
                        .expect(2)
                        .err())
                .contains("retract");

        assertThat(service.api().project("mixed").samples()).hasSize(1);
        assertThat(rejectedRecords()).anyMatch(record -> record.contains("broken.h5ad"));
    }

    @Test
    void takesARecordThatNamesAFileUnderTheDataRootFromAnyPartition() throws Exception {
        String record = """
                {"version": 1, "id": "by-hand", "project": "facility", "sample": "s", "inputs": [{"modality": "rna", "path": "rna-1.h5ad"}],
                 "files": [{"path": "rna-1.h5ad", "sha256": "%s"}]}""".formatted(Checksums.of(data.resolve("rna-1.h5ad")));

        try (NoticeReader notices = new NoticeReader(service.access());
                var producer = service.access().producer()) {
            for (String value : List.of("not JSON", record, record)) {
                producer.send(new ProducerRecord<>(Topics.SAMPLES, 5, null, value.getBytes(StandardCharsets.UTF_8)))
                        .get();
            }
            for (int time = 0; time < 2; time++) {
                assertThat(notices.await(
                                        Notice.Receipt.class,
                                        receipt -> receipt.id().equals("by-hand"),
                                        PATIENCE)
                                .map(Notice.Receipt::outcome))
                        .contains(Notice.Outcome.STORED);
            }
        }

        assertThat(service.api().project("facility").samples()).hasSize(1);
        assertThat(service.api().projects().path("rejections").toString()).contains("not a valid request");
    }

    @Test
    void refusesToExportAnUnknownProject() {
        assertThat(service.export("nobody", work.resolve("result"), "--settled")
                        .expect(2)
                        .err())
                .contains("no project named 'nobody'");
    }

    private static List<String> rejectedRecords() {
        try (KafkaConsumer<String, String> consumer = new KafkaConsumer<>(
                Map.of("bootstrap.servers", service.kafka()), new StringDeserializer(), new StringDeserializer())) {
            List<TopicPartition> all = List.of(new TopicPartition(Topics.REJECTED, 0));
            consumer.assign(all);
            consumer.seekToBeginning(all);
            List<String> records = new ArrayList<>();
            long end = consumer.endOffsets(all).get(all.get(0));
            while (records.size() < end) {
                consumer.poll(Duration.ofSeconds(1)).forEach(record -> records.add(record.value()));
            }
            return records;
        }
    }
}
