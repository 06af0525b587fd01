package org.cellbraid.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import org.cellbraid.actors.kafka.KafkaAccess;
import org.cellbraid.actors.kafka.Submission;
import org.cellbraid.actors.kafka.Submitter;
import org.cellbraid.formats.results.ResultFiles;
import org.cellbraid.formats.samples.Input;
import org.cellbraid.messages.kafka.Json;
import org.cellbraid.ops.client.ApiClient;
import org.cellbraid.ops.results.Results;
import org.cellbraid.solvers.labels.LabelTransfer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** One run of the demo, watched by Chromium and scraped by Prometheus. The first test needs it still streaming. */
@Tag("external")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class DashboardTest {
    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final int HTTP_PORT = RunningService.freePort();
    private static final int KAFKA_PORT = RunningService.freePort();
    private static final URI ADDRESS = URI.create("http://127.0.0.1:" + HTTP_PORT + "/");
    private static final String MAP_PICTURE = "return document.querySelector('.map canvas').toDataURL()";

    @TempDir
    static Path folder;

    private static Browser browser;
    private static Prometheus prometheus;
    private static Process demo;

    @BeforeAll
    static void start() throws IOException {
        browser = new Browser(folder.resolve("profile"));
        prometheus = new Prometheus(folder, HTTP_PORT);
        ProcessBuilder command = Cli.command("demo", "--http-port", HTTP_PORT, "--kafka-port", KAFKA_PORT);
        command.environment().putAll(Map.of("CELLBRAID_LOG_FORMAT", "json", "TMPDIR", folder.toString()));
        demo = command.redirectErrorStream(true)
                .redirectOutput(folder.resolve("demo.log").toFile())
                .start();
        await().atMost(PATIENCE)
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(get("readyz")).contains("ready"));
    }

    @AfterAll
    static void stop() {
        Optional.ofNullable(browser).ifPresent(Browser::close);
        Optional.ofNullable(prometheus).ifPresent(Prometheus::close);
        Optional.ofNullable(demo)
                .ifPresent(process -> process.destroyForcibly().onExit().join());
    }

    @AfterEach
    void theConsoleIsClean() {
        assertThat(browser.complaints()).isEmpty();
    }

    private static String get(String path) throws IOException {
        try (InputStream body = ADDRESS.resolve(path).toURL().openStream()) {
            return new String(body.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    @Test
    @Order(1)
    void aNewSampleAppearsWithNoReload() {
        browser.open(ADDRESS);
        browser.awaitText("#samples", "sample-1");
        assertThat(browser.text("#samples")).doesNotContain("sample-5");
        browser.run("window.neverReloaded = true");
        browser.awaitText("#verdict", "cells are aligned");
        browser.press("Sample");
        browser.awaitText("#samples", "sample-5");
        browser.awaitText(".legend", "sample-5");
        assertThat(browser.run("return window.neverReloaded")).isEqualTo(true);
        assertThat(browser.text("#epochs")).contains("aligned");
        assertThat(browser.text("#throughput")).containsPattern("\\d,\\d00");
        assertThat(
                        browser.run(
                                "return performance.getEntriesByType('resource').every(entry => entry.name.startsWith(location.origin))"))
                .isEqualTo(true);
    }

    @Test
    @Order(2)
    void namesThatLookLikeMarkupAreRefusedOrShownAsText() throws IOException {
        List<Input> inputs = Markup.samples("one").stream()
                .map(sample -> new Input(sample.modality(), "one", Samples.save(sample, folder)))
                .toList();
        try (Submitter submitter = new Submitter(new KafkaAccess("127.0.0.1:" + KAFKA_PORT, Map.of()))) {
            submitter.submit(
                    "good",
                    new Submission(
                            "markup", "one", inputs, Map.of(LabelTransfer.LABELS.name(), "cell_type"), Map.of()));
            Path table = Files.writeString(
                    folder.resolve("bad.tsv"), "cell\ta\tb\nfirst\t1\t2\nsecond\t3\t" + Markup.IMAGE + "\n");
            submitter.submit(
                    "bad",
                    new Submission("markup", "two", List.of(new Input("rna", "two", table)), Map.of(), Map.of()));
        }
        browser.open(ADDRESS + "#markup");
        browser.awaitText("h1", "markup");
        browser.awaitText("#rejections", Markup.IMAGE);
        browser.awaitText("#verdict", "spatial");
        assertNamesAreText();
    }

    @Test
    @Order(3)
    void theReportDrawsItselfOfflineAndCanBeRecoloured() throws IOException {
        Path result = Files.createDirectory(folder.resolve("result"));
        Results.write(Markup.alignment(), Map::of, Map.of(), true, result);
        browser.open(result.resolve(ResultFiles.REPORT).toUri());
        assertThat(browser.text("#verdict")).contains("cells are aligned");
        assertThat(browser.text("#samples")).contains(Markup.IMAGE);
        assertNamesAreText();
        assertThat(browser.run("return performance.getEntriesByType('resource').length"))
                .isEqualTo(0L);

        Set<Object> pictures = new HashSet<>();
        Map<String, String> legends = Map.of(
                "Modality",
                "spatial",
                "Sample",
                Markup.IMAGE,
                "Cluster",
                "rna-0",
                "Label",
                "type",
                "Status",
                "matched",
                "Confidence",
                " to ");
        legends.forEach((colouring, entry) -> {
            browser.press(colouring);
            assertThat(browser.text(".legend")).contains(entry);
            pictures.add(browser.run(MAP_PICTURE));
        });
        assertThat(pictures).hasSameSizeAs(legends.keySet());
    }

    private static void assertNamesAreText() {
        browser.press("Label");
        browser.awaitText(".legend", Markup.LABEL);
        assertThat(browser.text("#pairs .genes:not(th)")).containsIgnoringCase(Markup.IMAGE);
        browser.run(
                "echarts.getInstanceByDom(document.querySelector('.heat')).dispatchAction({type: 'showTip', seriesIndex: 0, dataIndex: 0})");
        assertThat(browser.text(".heat .tip")).contains("score");
        assertThat(browser.run("return document.images.length")).isEqualTo(0L);
    }

    @Test
    void theDownloadHoldsTheReportOfTheViewThatIsShown() throws IOException {
        URLConnection download =
                ADDRESS.resolve("api/projects/markup/export").toURL().openConnection();
        assertThat(download.getHeaderField("Content-Disposition")).contains("markup-epoch-1.zip");
        assertThat(download.getHeaderField("Content-Security-Policy")).startsWith("default-src 'none'");
        Path result = Files.createDirectory(folder.resolve("export"));
        new ApiClient(ADDRESS).download("markup", OptionalInt.empty(), result);
        assertThat(result.resolve(ResultFiles.REPORT))
                .content()
                .contains(get("api/projects/markup/view").replace("<", "\\u003c"));
    }

    @Test
    void promtoolAcceptsTheMetricsAndTheAlerts() throws IOException {
        Path metrics = Files.writeString(folder.resolve("metrics.txt"), get("metrics"));
        Cli.run(new ProcessBuilder("promtool", "check", "metrics").redirectInput(metrics.toFile()))
                .expect(0);
        Cli.run(new ProcessBuilder(
                        "promtool",
                        "test",
                        "rules",
                        Prometheus.DEPLOY.resolve("alerts-test.yml").toString()))
                .expect(0);
        assertThat(Pattern.compile("(cellbraid|process)_\\w+")
                        .matcher(Files.readString(Prometheus.DEPLOY.resolve("alerts.yml")))
                        .results())
                .isNotEmpty()
                .allSatisfy(name -> assertThat(metrics).content().contains("# TYPE " + name.group() + " "));
    }

    @Test
    void everyGrafanaQueryReturnsData() throws IOException {
        List<String> queries = Json.MAPPER
                .readTree(Prometheus.DEPLOY.resolve("grafana-dashboard.json").toFile())
                .findValuesAsText("expr");
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(queries)
                        .hasSizeGreaterThan(20)
                        .allSatisfy(query -> assertThat(prometheus.query(
                                        query.replace("$__rate_interval", "10m").replace("$instance", ".*")))
                                .as(query)
                                .anyMatch(value -> !value.equals("NaN"))));
        await().atMost(PATIENCE)
                .until(() -> prometheus
                                .query("ALERTS{alertname='CellbraidRejections',reason='input'}")
                                .size()
                        == 1);
    }

    @Test
    void jsonLogsNameTheProjectTheSampleAndTheEpoch() throws IOException {
        assertThat(Files.readAllLines(folder.resolve("demo.log")).stream()
                        .filter(line -> line.startsWith("{\""))
                        .map(Tables::json))
                .anyMatch(line -> line.path("project").asText().equals("demo")
                        && line.has("sample")
                        && line.path("epoch").isInt());
    }
}
