package org.cellbraid.it.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.cellbraid.actors.Started;
import org.cellbraid.actors.kafka.KafkaAccess;
import org.cellbraid.it.Cli;
import org.cellbraid.it.Measured;
import org.cellbraid.it.RunningService;
import org.cellbraid.ops.broker.EmbeddedBroker;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Three nodes under mutual TLS, with PostgreSQL, an outside broker and one state folder. */
@Tag("external")
class ClusterTest {
    private static final int THIRD = SampleStream.LENGTH / 3;

    @TempDir
    Path folder;

    private final SampleStream stream = SampleStream.get();
    private final Map<String, RunningService> nodes = new LinkedHashMap<>();

    @Test
    void losesNothingAndForksNoEpochWhenTheOwnerIsKilledOrFrozen() throws Exception {
        try (Started started = new Started()) {
            Postgres postgres = started.add(new Postgres());
            EmbeddedBroker broker = started.add(new EmbeddedBroker(folder.resolve("kafka"), 0));
            KafkaAccess kafka = new KafkaAccess(broker.address(), Map.of());
            Path keys = Keys.create(folder.resolve("nodes.p12"));
            List<Integer> ports =
                    Stream.generate(RunningService::freePort).limit(3).toList();
            for (int port : ports) {
                nodes.put("127.0.0.1:" + port, started.add(node(port, ports, postgres, broker, keys)));
            }
            nodes.values().forEach(RunningService::launch);
            nodes.values().forEach(RunningService::awaitReady);
            assertRefusesAPeerWithoutACertificate(ports.get(0), keys);

            stream.send(kafka, 1, THIRD);
            any().api().awaitSettled(SampleStream.PROJECT, Form.PATIENCE);
            List<Double> jobs = new ArrayList<>();
            for (RunningService node : nodes.values()) {
                jobs.add(node.metric("cellbraid_job_seconds_count"));
            }
            Measured.report(String.format(Locale.ROOT, "jobs on each node: %s", jobs));
            assertThat(jobs).filteredOn(count -> count > 0).hasSizeGreaterThan(1);

            stream.send(kafka, THIRD + 1, 2 * THIRD - 1);
            RunningService killed = ownerInMidAlignment(kafka, 2 * THIRD);
            killed.kill();
            awaitReplacement("killed", killed);
            killed.start();

            stream.send(kafka, 2 * THIRD + 1, SampleStream.LENGTH - 2 + Form.of(1, 0));
            RunningService frozen = ownerInMidAlignment(kafka, SampleStream.LENGTH - Form.of(0, 1));
            signal("STOP", frozen);
            RunningService successor = awaitReplacement("frozen", frozen);
            signal("CONT", frozen);
            // Woken, it finishes its fit and tries to publish it, until it learns that it was replaced.
            assertThat(frozen.process().waitFor(Form.PATIENCE.toSeconds(), TimeUnit.SECONDS))
                    .as(frozen::logText)
                    .isTrue();

            if (Form.LONG) {
                postgres.stop();
                stream.send(kafka, SampleStream.LENGTH, SampleStream.LENGTH);
                Thread.sleep(30_000);
                postgres.start();
            }
            stream.assertWhole("a killed and a frozen owner", successor.api(), kafka);
            assertTheOwnerLeavesWhenAsked(frozen);
            nodes.values().forEach(node -> assertThat(node.logText()).doesNotContain(Postgres.PASSWORD, Keys.PASSWORD));
        }
    }

    private RunningService node(int port, List<Integer> ports, Postgres postgres, EmbeddedBroker broker, Path keys)
            throws IOException {
        String hurry = """
                pekko.cluster.failure-detector.acceptable-heartbeat-pause = 4s
                pekko.cluster.split-brain-resolver { stable-after = 2s, down-all-when-unstable = 30s }
                pekko.cluster.seed-node-timeout = 5s
                cellbraid.kafka.client.session.timeout.ms = 6000
                """;
        Path config = Form.config(
                folder,
                """
                cellbraid.journal.url = "%s"
                cellbraid.cluster { port = %d, seeds = %s, tls { key-store = "%s", trust-store = "%4$s" } }
                """.formatted(
                                        postgres.url(),
                                        port,
                                        ports.stream()
                                                .map(seed -> "\"127.0.0.1:" + seed + "\"")
                                                .toList(),
                                        keys)
                        + (Form.LONG ? "" : hurry));
        Map<String, String> environment = Map.of(
                "CELLBRAID_JOURNAL_PASSWORD",
                Postgres.PASSWORD,
                "CELLBRAID_TLS_PASSWORD",
                Keys.PASSWORD,
                "CELLBRAID_JAVA_OPTS",
                "-Xmx1g -XX:TieredStopAtLevel=" + Form.of(1, 4));
        return RunningService.prepared(
                folder.resolve("state"),
                folder.resolve(port + ".log"),
                command -> command.environment().putAll(environment),
                "--kafka",
                broker.address(),
                "--config",
                config);
    }

    private RunningService any() {
        return nodes.values().iterator().next();
    }

    /** Sends one more sample, and returns the project's node while a fit has jobs out. */
    private RunningService ownerInMidAlignment(KafkaAccess kafka, int number) throws IOException {
        stream.send(kafka, number, number);
        Form.eventually()
                .until(() -> any().api().project(SampleStream.PROJECT).samples().size() == 2 * number);
        RunningService owner =
                nodes.get(any().api().project(SampleStream.PROJECT).node());
        Form.eventually().pollInterval(Duration.ofMillis(5)).until(() -> owner.metric("cellbraid_jobs_queued") > 0);
        return owner;
    }

    private RunningService awaitReplacement(String how, RunningService lost) throws Exception {
        Instant start = Instant.now();
        RunningService other = nodes.values().stream()
                .filter(node -> !node.equals(lost))
                .findFirst()
                .orElseThrow();
        Form.eventually()
                .until(() -> !nodes.get(
                                other.api().project(SampleStream.PROJECT).node())
                        .equals(lost));
        Measured.report(String.format(
                Locale.ROOT,
                "a %s owner was replaced in %d s",
                how,
                Duration.between(start, Instant.now()).toSeconds()));
        other.api().awaitSettled(SampleStream.PROJECT, Form.PATIENCE);
        return other;
    }

    private void assertTheOwnerLeavesWhenAsked(RunningService gone) throws Exception {
        List<RunningService> left = new ArrayList<>(nodes.values());
        left.remove(gone);
        RunningService owner =
                nodes.get(left.get(0).api().project(SampleStream.PROJECT).node());
        left.remove(owner);
        int logged = owner.logText().length();
        owner.stop();
        assertThat(owner.logText().substring(logged)).doesNotContain("timed out", "TERMINATED");
        left.get(0).api().awaitSettled(SampleStream.PROJECT, Form.PATIENCE);
    }

    private static void signal(String name, RunningService node) {
        Cli.run(new ProcessBuilder(
                        "sh", "-c", "kill -" + name + " " + node.process().pid()))
                .expect(0);
    }

    private static void assertRefusesAPeerWithoutACertificate(int port, Path keys) throws Exception {
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(KeyStore.getInstance(keys.toFile(), Keys.PASSWORD.toCharArray()));
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        try (var socket = context.getSocketFactory().createSocket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(60_000);
            assertThatThrownBy(() -> {
                        if (socket.getInputStream().read() < 0) {
                            throw new EOFException();
                        }
                    })
                    .isInstanceOf(IOException.class)
                    .isNotInstanceOf(SocketTimeoutException.class);
        }
    }
}
