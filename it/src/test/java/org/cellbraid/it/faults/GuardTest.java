package org.cellbraid.it.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cellbraid.formats.store.Checksums;
import org.cellbraid.messages.kafka.Chunk;
import org.cellbraid.messages.kafka.Notice;
import org.cellbraid.ops.server.Server;
import org.cellbraid.solvers.input.BadInputException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the service refuses: settings that would let strangers in, and requests and records that reach too far. */
class GuardTest {
    private static final String TOKEN = "0123456789abcdef-token";

    @TempDir
    static Path folder;

    @TempDir
    Path work;

    private static Path root;
    private static Server server;
    private static Sender sender;

    @BeforeAll
    static void start() throws IOException {
        root = Files.createDirectory(folder.resolve("root"));
        Files.copy(SampleStream.get().file("rna", 1), root.resolve("rna.h5ad"));
        server = InProcess.start(
                folder.resolve("state"),
                Optional.empty(),
                Optional.of(root),
                "cellbraid.http { token = " + TOKEN + ", allowed-hosts = [cells.example] }");
        sender = new Sender(server.kafka());
    }

    @AfterAll
    static void stop() {
        sender.close();
        server.close();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "cellbraid.http.host = 0.0.0.0                                             | needs a token",
                "cellbraid.http.host = \"\"                                                | needs a token",
                "cellbraid.http.token = hunter2                                            | at least 16",
                "cellbraid.http.tokn = hunter2                                             | no setting named cellbraid.http.tokn",
                "cellbraid.journal.password = hunter2@x                                    | the syntax is wrong",
                "cellbraid.epochs.pause = soon                                             | cellbraid.epochs.pause",
                "cellbraid.journal.url = \"jdbc:postgresql:cells?password=hunter2\"        | the password goes in",
                "cellbraid.kafka.client.sasl.jaas.config = \"Module required hunter2;\"    | sasl.jaas.config is not",
                "cellbraid.cluster { host = 0.0.0.0, seeds = [\"127.0.0.1:1\"] }           | needs mutual TLS",
                "cellbraid.cluster.seeds = [\"127.0.0.1:1\"]                               | journal in PostgreSQL"
            })
    void refusesToStartAndQuotesNoSecret(String config, String message) {
        assertThatThrownBy(() -> InProcess.start(
                                work.resolve("state"),
                                Optional.of(server.kafka().address()),
                                Optional.empty(),
                                config)
                        .close())
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void demandsTheToken() throws IOException {
        String basic = Base64.getEncoder().encodeToString(("anyone:" + TOKEN).getBytes(StandardCharsets.UTF_8));
        assertThat(http("GET /api/projects", "localhost")).contains(" 401 ", "WWW-Authenticate: Basic");
        assertThat(http("GET /metrics", "localhost", "Authorization: Bearer x" + TOKEN))
                .contains(" 401 ");
        assertThat(http("GET /metrics", "localhost", "Authorization: Basic !")).contains(" 401 ");
        assertThat(http("GET /api/projects", "localhost", "Authorization: Bearer " + TOKEN))
                .contains(" 200 ");
        assertThat(http("GET /metrics", "localhost", "Authorization: Basic " + basic))
                .contains(" 200 ", "kafka_consumer_");
        assertThat(http("GET /healthz", "localhost")).contains(" 200 ");
    }

    @Test
    void checksTheHostAndTheOrigin() throws IOException {
        String token = "Authorization: Bearer " + TOKEN;
        for (String host : List.of("other.example", "localhost.other.example", "127.0.0.1.other.example")) {
            assertThat(http("GET /api/projects", host, token)).contains(" 403 ");
        }
        for (String host : List.of("CELLS.example:8080", "127.0.0.1", "[::1]:8080")) {
            assertThat(http("GET /api/projects", host, token)).contains(" 200 ");
        }
        String settle = "POST /api/projects/nobody/settle";
        assertThat(http(settle, "localhost:8080", token, "Origin: http://localhost:9000"))
                .contains(" 403 ");
        assertThat(http(settle, "localhost:8080", token, "Origin: null")).contains(" 403 ");
        assertThat(http(settle, "localhost:8080", token, "Sec-Fetch-Site: cross-site"))
                .contains(" 403 ");
        assertThat(http(settle, "localhost:8080", token, "Origin: http://localhost:8080"))
                .contains(" 404 ");
    }

    @Test
    void readsNothingOutsideTheDataRoot() throws Exception {
        Path outside = Files.copy(root.resolve("rna.h5ad"), folder.resolve("outside.h5ad"));
        Files.createSymbolicLink(root.resolve("link.h5ad"), outside);
        Files.createSymbolicLink(root.resolve("up"), folder);
        for (String path :
                List.of("../outside.h5ad", outside.toString(), "link.h5ad", "up/outside.h5ad", "../absent.h5ad")) {
            assertThat(submit("p", "s", "'inputs': [{'path': '" + path + "'}]").reason())
                    .contains("no such file under the data root");
            assertThat(submit("p", "", "'setting_files': {'links': '" + path + "'}")
                            .reason())
                    .contains("no such file under the data root");
        }
        Files.createSymbolicLink(root.resolve("inner.h5ad"), root.resolve("rna.h5ad"));
        assertThat(submit("p", "s", "'inputs': [{'path': 'inner.h5ad'}]").outcome())
                .isEqualTo(Notice.Outcome.STORED);
    }

    @Test
    void keepsNamesInsideTheStore() throws Exception {
        String input = "'inputs': [{'path': 'rna.h5ad'}]";
        for (String project : List.of("../../escaped", "..", "a/b", "")) {
            assertThat(submit(project, "s", input).reason()).contains("a project's name");
        }
        assertThat(submit("names", "../../../../escaped", input).outcome()).isEqualTo(Notice.Outcome.STORED);
        assertThat(submit("names", "\\ud800", input).reason()).contains("printable");
        for (String name : List.of("../../../../escaped", folder + "/escaped", "x".repeat(300))) {
            String id = UUID.randomUUID().toString();
            sender.chunk(new Chunk(id, 0, 0), new byte[] {1});
            assertThat(sender.send(upload(id, name, "")).outcome()).isEqualTo(Notice.Outcome.REJECTED);
        }
        try (Stream<Path> files = Files.walk(folder)) {
            assertThat(files).noneMatch(file -> file.toString().contains("escaped"));
        }
    }

    @Test
    void takesInterleavedUploadsAndRefusesOneWithAGap() throws Exception {
        byte[] bytes = Files.readAllBytes(root.resolve("rna.h5ad"));
        int half = bytes.length / 2;
        for (String id : List.of("first", "abandoned", "second")) {
            sender.chunk(new Chunk(id, 0, 0), Arrays.copyOf(bytes, half));
        }
        for (String id : List.of("second", "first", "gap")) {
            sender.chunk(new Chunk(id, 0, half), Arrays.copyOfRange(bytes, half, bytes.length));
        }
        sender.chunk(new Chunk("gap", 0, 9_999_999_999_999L), new byte[1]);
        String checksum = Checksums.of(root.resolve("rna.h5ad"));
        assertThat(sender.send(upload("first", "a.h5ad", checksum)).outcome()).isEqualTo(Notice.Outcome.STORED);
        assertThat(sender.send(upload("second", "a.h5ad", checksum)).outcome()).isEqualTo(Notice.Outcome.STORED);
        assertThat(sender.send(upload("gap", "a.h5ad", checksum)).reason()).contains("incomplete");
        assertThat(sender.send(upload("unsent", "a.h5ad", checksum)).reason()).contains("no chunk");
    }

    @Test
    void countsARejectionOnceHoweverOftenItsRecordComes() throws Exception {
        String counted = "cellbraid_rejections_total{reason=\"malformed\"}";
        Callable<List<String>> count = () -> http("GET /metrics", "localhost", "Authorization: Bearer " + TOKEN)
                .lines()
                .filter(line -> line.startsWith(counted))
                .toList();
        List<String> before = count.call();
        sender.send("{'id': 'twice'}");
        List<String> once = count.call();
        sender.send("{'id': 'twice'}");
        assertThat(count.call()).isEqualTo(once).isNotEqualTo(before);
    }

    @Test
    void refusesANewerRecordAndOneBeyondTheLimits() throws Exception {
        assertThat(sender.send("{'version': 2, 'id': 'new', 'type': 'merge', 'project': 'p'}")
                        .reason())
                .contains("version 2", "upgrade");
        assertThat(submit("p", "many", "'inputs': " + Collections.nCopies(33, "{'path': 'rna.h5ad'}"))
                        .reason())
                .contains("at most 32 inputs");
        assertThat(submit(
                                "p",
                                "many",
                                "'inputs': [{'path': 'x'}], 'files': "
                                        + Collections.nCopies(1001, "{'path': 'x', 'sha256': ''}"))
                        .reason())
                .contains("at most 1000 files");
    }

    private static Notice.Receipt submit(String project, String sample, String rest) throws Exception {
        return sender.send("{'version': 1, 'id': '%s', 'project': '%s', 'sample': '%s', %s}"
                .formatted(UUID.randomUUID(), project, sample, rest));
    }

    private static String upload(String id, String name, String checksum) {
        return "{'version': 1, 'id': '%1$s', 'project': 'uploads', 'sample': '%1$s', 'uploaded': true, 'inputs': [{'path': '%2$s'}], 'files': [{'path': '%2$s', 'sha256': '%3$s'}]}"
                .formatted(id, name, checksum);
    }

    /** By hand, since Java's clients do not let a caller set these headers. */
    private static String http(String request, String host, String... headers) throws IOException {
        try (Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), server.address().getPort())) {
            String text = request + " HTTP/1.1\r\nConnection: close\r\nHost: " + host + "\r\n"
                    + Arrays.stream(headers).map(header -> header + "\r\n").collect(Collectors.joining()) + "\r\n";
            socket.getOutputStream().write(text.getBytes(StandardCharsets.UTF_8));
            return new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
