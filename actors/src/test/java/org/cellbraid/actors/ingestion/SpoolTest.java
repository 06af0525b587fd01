package org.cellbraid.actors.ingestion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.cellbraid.actors.ServiceMetrics;
import org.cellbraid.actors.Watchdog;
import org.cellbraid.actors.store.Disk;
import org.cellbraid.actors.store.Folders;
import org.cellbraid.actors.store.ProjectFiles;
import org.cellbraid.actors.store.StateFolder;
import org.cellbraid.formats.store.Checksums;
import org.cellbraid.messages.kafka.Chunk;
import org.cellbraid.messages.kafka.Request;
import org.cellbraid.messages.project.Intent;
import org.cellbraid.messages.project.ProjectState;
import org.cellbraid.messages.project.Standing;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpoolTest {
    private static final Standing PROJECT = Standing.of(ProjectState.empty("p"), "id", "s");

    @TempDir
    Path folder;

    @Test
    void anAbandonedUploadExpiresAndOneUnderWayDoesNot() throws IOException {
        Uploads uploads = new Uploads(folder, Duration.ofDays(7));
        uploads.write(new Chunk("abandoned", 0, 0), new byte[1]);
        try (Stream<Path> files = Files.walk(folder)) {
            files.forEach(
                    file -> assertThat(file.toFile().setLastModified(1000)).isTrue());
        }
        uploads.write(new Chunk("under way", 0, 0), new byte[1]);
        uploads.expire();
        assertThat(Folders.list(folder)).containsExactly(folder.resolve(Checksums.of("under way")));
    }

    @Test
    void outagesNeverCountAndEarlierFailuresDo() throws Exception {
        Files.writeString(folder.resolve("rna.tsv"), "cell\tgene\na\t1\n");
        Request request = new Request(
                1,
                Request.Type.SUBMIT,
                "id",
                "p",
                "s",
                List.of(new Request.Source("rna", "rna.tsv")),
                Map.of(),
                Map.of(),
                List.of(),
                false);
        StateFolder state = new StateFolder(folder);
        Uploads uploads = new Uploads(state.uploads(), Duration.ofDays(7));
        Disk full = new Disk(folder, Long.MAX_VALUE / 2);
        Config config = ConfigFactory.parseResources("cellbraid.conf").resolve();
        try (Watchdog watchdog = new Watchdog()) {
            Trial trial = new Trial(
                    new SampleStorer(
                            uploads,
                            Optional.of(folder),
                            new ProjectFiles(state),
                            full,
                            new HeapBudget(),
                            new ServiceMetrics(new SimpleMeterRegistry())),
                    watchdog,
                    config);
            for (int failure = 0; failure < 3; failure++) {
                assertThatThrownBy(() -> trial.load(request, PROJECT))
                        .isInstanceOf(IOException.class)
                        .hasMessageContaining("is full");
                assertThat(uploads.countFailure("id", "it threw")).hasSize(failure + 1);
            }
            assertThat(trial.load(request, PROJECT).intent()).isEqualTo(new Intent.SetAside("it threw"));
        }
    }

    @Test
    void aSampleLargerThanTheHeapIsStoppedBeforeItIsRead() {
        assertThatThrownBy(() -> new HeapBudget().claim(Runtime.getRuntime().maxMemory()))
                .isInstanceOf(Watchdog.Stopped.class)
                .hasMessageContaining("-Xmx");
    }
}
