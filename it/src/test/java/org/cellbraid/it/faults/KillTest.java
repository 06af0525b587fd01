package org.cellbraid.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.cellbraid.it.Cli;
import org.cellbraid.it.RunningService;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The process, broker and all, is killed while samples stream in. */
class KillTest {
    @TempDir
    Path folder;

    @Test
    void losesAndRepeatsNothing() throws Exception {
        SampleStream stream = SampleStream.get();
        SplittableRandom random = new SplittableRandom(Form.SEED);
        int kills = Form.of(2, 50);
        ExecutorService facility = Executors.newSingleThreadExecutor();
        try (RunningService service = new RunningService(folder, "--config", Form.config(folder, ""))) {
            List<Future<?>> sent = new ArrayList<>();
            for (int kill = 0; kill < kills; kill++) {
                int first = kill * SampleStream.LENGTH / kills + 1;
                int last = (kill + 1) * SampleStream.LENGTH / kills;
                // Most kills fall among uploads, parsing and fits, and the others into the start-up and its recovery.
                boolean duringStart = kill % 5 == 4;
                if (!duringStart) {
                    service.awaitReady();
                }
                sent.add(facility.submit(() -> stream.send(service.access(), first, last)));
                Thread.sleep(duringStart ? random.nextInt(8000) : (long) (100 * Math.pow(100, random.nextDouble())));
                assertThat(service.process().isAlive()).as(service::logText).isTrue();
                service.kill();
                service.launch();
            }
            service.awaitReady();
            for (Future<?> sending : sent) {
                sending.get();
            }
            stream.assertWhole(kills + " kills", service.api(), service.access());

            assertThat(Cli.run("serve", "--state", service.state, "--kafka-port", 0, "--http-port", 0)
                            .expect(2)
                            .err())
                    .contains("in use by another");
            int before = service.logText().length();
            service.stop();
            assertThat(service.logText().substring(before))
                    .as("what a clean stop logs")
                    .doesNotContain("WARN", "ERROR");
            assertThat(service.state.resolve("kafka/.kafka_cleanshutdown")).exists();
        } finally {
            facility.shutdownNow();
        }
    }
}
