package org.cellbraid.it.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.cellbraid.actors.kafka.KafkaAccess;
import org.cellbraid.actors.kafka.Submitter;
import org.cellbraid.it.Cli;
import org.cellbraid.it.RunningService;
import org.cellbraid.messages.kafka.Request;
import org.cellbraid.ops.broker.EmbeddedBroker;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The service stays up while its workers, its broker or its disk fail. */
class OutageTest {
    private static final int THIRD = SampleStream.LENGTH / 3;

    @TempDir
    Path folder;

    private final SampleStream stream = SampleStream.get();

    @Test
    void outlastsBadWorkersAnAbsentBrokerAndRecordsSentAgain() throws Exception {
        int port = RunningService.freePort();
        EmbeddedBroker broker = new EmbeddedBroker(folder.resolve("kafka"), port);
        Path config = Form.config(folder, "cellbraid.jobs.time-limit = " + Form.of(6, 20) + "s");
        try (RunningService service = RunningService.prepared(
                folder.resolve("state"),
                folder.resolve("serve.log"),
                UnreliableWorkers::replaceLauncher,
                "--kafka",
                broker.address(),
                "--config",
                config)) {
            service.start();
            KafkaAccess kafka = service.access();
            stream.send(kafka, 1, THIRD);
            service.api().awaitSettled(SampleStream.PROJECT, Form.PATIENCE);
            try (Submitter submitter = new Submitter(kafka)) {
                // Sent again later, this retraction must not take the sample that has its name by then.
                submitter.submit("mistake", stream.sample(SampleStream.PROJECT, "s" + (THIRD + 1), 2));
                submitter.send(Request.retraction(SampleStream.PROJECT, "s" + (THIRD + 1)));
                submitter.submit("withdrawn", stream.sample(SampleStream.PROJECT, "withdrawn", 2));
                submitter.send(Request.retraction(SampleStream.PROJECT, "withdrawn"));
            }
            stream.send(kafka, THIRD + 1, 2 * THIRD);

            broker.close();
            Thread.sleep(Form.of(3_000, 60_000));
            broker = new EmbeddedBroker(folder.resolve("kafka"), port);
            stream.send(kafka, 2 * THIRD + 1, SampleStream.LENGTH);
            stream.assertWhole("bad workers and an absent broker", service.api(), kafka);
            assertThat(service.logText()).contains("a worker threw", "took longer than", "ran out of memory");

            long revision = service.api().project(SampleStream.PROJECT).revision();
            int records = Records.sendAgain(kafka);
            stream.assertWhole(
                    records + " records sent again, and " + (int) service.metric("cellbraid_job_retries_total")
                            + " jobs tried again",
                    service.api(),
                    kafka);
            assertThat(service.api().project(SampleStream.PROJECT).revision()).isEqualTo(revision);
        } finally {
            broker.close();
        }
    }

    @Test
    void pausesOnAFullDiskAndGoesOnOnceItIsFreed() throws Exception {
        Path disk = Files.createDirectory(folder.resolve("disk"));
        assumeTrue(
                Cli.run(new ProcessBuilder("sh", "-c", "mount -t tmpfs -o size=200m tmpfs \"$0\"", disk.toString()))
                                .status()
                        == 0,
                "a small disk can be mounted");
        try (RunningService service = RunningService.prepared(
                disk.resolve("state"),
                folder.resolve("serve.log"),
                command -> {},
                "--config",
                Form.config(folder, ""))) {
            service.start();
            int rounds = Form.of(1, 5);
            for (int round = 0; round < rounds; round++) {
                int first = round * SampleStream.LENGTH / rounds + 1;
                int last = (round + 1) * SampleStream.LENGTH / rounds;
                stream.send(service.access(), first, last - 1);
                Path filler = fill(disk);
                CompletableFuture<?> sending =
                        CompletableFuture.runAsync(() -> stream.send(service.access(), last, last));
                Form.eventually()
                        .until(() -> service.get("/readyz").statusCode() == 503
                                && service.metric("cellbraid_disk_full") == 1);
                Thread.sleep(Form.of(3_000, 15_000));
                assertThat(service.process().isAlive()).as(service::logText).isTrue();
                Files.delete(filler);
                service.awaitReady();
                sending.join();
            }
            stream.assertWhole(rounds + " full disks", service.api(), service.access());
        } finally {
            Cli.run(new ProcessBuilder("umount", disk.toString())).expect(0);
        }
    }

    /** Takes every free byte at once, so that the service has no warning. */
    private static Path fill(Path disk) {
        Path filler = disk.resolve("filler");
        assertThatThrownBy(() -> Files.copy(Path.of("/dev/zero").toUri().toURL().openStream(), filler))
                .hasMessageContaining("No space left");
        return filler;
    }
}
