package org.cellbraid.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.cellbraid.it.Cli;
import org.cellbraid.it.Tables;
import org.cellbraid.ops.server.Server;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the shell examples of the Kafka page as they are written. */
@Tag("external")
class KcatTest {
    @TempDir
    Path folder;

    @Test
    void theDocumentedCommandsSubmitSamples() throws Exception {
        Path root = Files.createDirectories(folder.resolve("root/run-7")).getParent();
        Files.copy(SampleStream.get().file("rna", 1), root.resolve("run-7/rna.h5ad"));
        Files.copy(SampleStream.get().file("rna", 2), root.resolve("rna.h5ad"));
        List<String> scripts = Pattern.compile("(?s)```sh\n(.*?)```")
                .matcher(Files.readString(Cli.ROOT.resolve("docs/kafka.md")))
                .results()
                .map(block -> block.group(1))
                .toList();
        try (Server server = InProcess.start(folder.resolve("state"), Optional.empty(), Optional.of(root), "")) {
            UnaryOperator<String> shell = script -> Cli.run(new ProcessBuilder(
                                    "sh",
                                    "-ec",
                                    script.replace(
                                            "127.0.0.1:9092", server.kafka().address()))
                            .directory(root.toFile()))
                    .expect(0)
                    .out();
            assertThat(shell.apply(scripts.get(0))).isEmpty();
            assertThat(shell.apply(scripts.get(1))).isEmpty();
            Form.eventually()
                    .untilAsserted(() -> assertThat(shell.apply(scripts.get(2))
                                    .lines()
                                    .map(Tables::json)
                                    .map(notice -> notice.path("outcome").asText()))
                            .containsExactly("stored", "stored"));
        }
    }
}
