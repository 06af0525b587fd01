package org.cellbraid.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.cellbraid.messages.kafka.Json;

/** A real Prometheus, from PATH, with the shipped settings and alerts but a shorter interval. */
final class Prometheus implements AutoCloseable {
    static final Path DEPLOY = Cli.ROOT.resolve("ops/deploy");

    private final String address = "127.0.0.1:" + RunningService.freePort();
    private final Process process;

    Prometheus(Path folder, int scrapedPort) throws IOException {
        String shipped = Files.readString(DEPLOY.resolve("prometheus.yml"));
        assertThat(shipped).contains("127.0.0.1:8080");
        Path settings = Files.writeString(
                folder.resolve("prometheus.yml"),
                shipped.replace(":8080", ":" + scrapedPort).replace("15s", "2s"));
        Files.copy(DEPLOY.resolve("alerts.yml"), folder.resolve("alerts.yml"));
        process = new ProcessBuilder(
                        "prometheus",
                        "--config.file=" + settings,
                        "--storage.tsdb.path=" + folder.resolve("series"),
                        "--web.listen-address=" + address)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("prometheus.log").toFile())
                .start();
    }

    /** The values of the series that a query gives now. */
    List<String> query(String expression) throws IOException {
        try (InputStream answer = URI.create("http://" + address + "/api/v1/query?query="
                        + URLEncoder.encode(expression, StandardCharsets.UTF_8))
                .toURL()
                .openStream()) {
            return Json.MAPPER.readTree(answer).findValues("value").stream()
                    .map(value -> value.get(1).asText())
                    .toList();
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
