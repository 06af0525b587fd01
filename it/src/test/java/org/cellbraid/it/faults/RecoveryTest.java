package org.cellbraid.it.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.cellbraid.actors.Tasks;
import org.cellbraid.actors.kafka.KafkaAccess;
import org.cellbraid.actors.kafka.Submitter;
import org.cellbraid.actors.store.Folders;
import org.cellbraid.actors.store.ProjectFolder;
import org.cellbraid.actors.store.StateFolder;
import org.cellbraid.it.Cli;
import org.cellbraid.it.RunningService;
import org.cellbraid.messages.kafka.Notice;
import org.cellbraid.messages.kafka.Request;
import org.cellbraid.messages.kafka.Topics;
import org.cellbraid.messages.status.ProjectStatus;
import org.cellbraid.ops.broker.EmbeddedBroker;
import org.cellbraid.ops.client.ApiClient;
import org.cellbraid.ops.server.Configuration;
import org.cellbraid.ops.server.Server;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Samples that cannot be loaded, files that are damaged and records that are gone are named, and can be made good. */
class RecoveryTest {
    private static final Optional<Path> NO_ROOT = Optional.empty();

    @TempDir
    Path folder;

    private final SampleStream stream = SampleStream.get();

    @Test
    void setsASampleAsideAndTakesItLaterFromAMovedFolder() throws Exception {
        Path state = folder.resolve("state");
        try (Server server = InProcess.start(state, Optional.empty(), NO_ROOT, "cellbraid.samples.time-limit = 1ns");
                Sender sender = new Sender(server.kafka())) {
            assertThat(sender.submit(stream.sample("p", "slow", 1)).reason())
                    .contains("set aside", "took longer", "--retry");
            sender.submit(stream.sample("p", "unwanted", 2));
            assertThat(sender.send(Request.retry("p", "slow")).reason()).contains("set aside");
            assertThat(sender.send(Request.retraction("p", "unwanted")).outcome())
                    .isEqualTo(Notice.Outcome.STORED);
            assertThat(new ApiClient(server.address()).project("p").setAside())
                    .extracting(Notice.Receipt::sample)
                    .containsExactly("slow");
        }
        Path moved = Files.move(state, folder.resolve("moved"));
        try (Server server = InProcess.start(moved, Optional.empty(), NO_ROOT, "")) {
            List<Object> retry = List.of(
                    "submit",
                    "--kafka",
                    server.kafka().address(),
                    "--project",
                    "p",
                    "--sample",
                    "slow",
                    "--retry",
                    "--wait");
            assertThat(Cli.run(retry).expect(0).out()).contains("stored");
            ProjectStatus status = new ApiClient(server.address()).project("p");
            assertThat(status.samples()).hasSize(2);
            assertThat(status.setAside()).isEmpty();
            Form.eventually()
                    .until(() -> Folders.list(
                                    new StateFolder(moved).project("p").root().resolve("set-aside"))
                            .isEmpty());
        }
    }

    @Test
    void namesDamagedFilesAndMendsOrReplacesThem() throws Exception {
        try (Server server = InProcess.start(folder.resolve("state"), Optional.empty(), NO_ROOT, "");
                Sender sender = new Sender(server.kafka())) {
            ApiClient api = new ApiClient(server.address());
            ProjectFolder project = server.service().state().project("p");
            sender.submit(stream.sample("p", "a", 1));
            int first = api.awaitSettled("p", Form.PATIENCE);

            Path model = damage(project, ".model");
            assertThatThrownBy(() -> api.download("p", OptionalInt.of(first), folder))
                    .hasMessageContaining(model + " is damaged");
            assertThat(api.awaitSettled("p", Form.PATIENCE)).isEqualTo(first + 1);

            Path sample = damage(project, api.project("p").samples().get(0).file());
            Folders.delete(project.root().resolve("arrays"));
            assertThat(sender.submit(stream.sample("p", "b", 2)).outcome()).isEqualTo(Notice.Outcome.STORED);
            assertThatThrownBy(() -> api.awaitSettled("p", Form.PATIENCE))
                    .hasMessageContainingAll(sample + " is damaged", "rna data of sample 'a'");
            damage(project, ".gtf.gz");
            assertThat(sender.submit(stream.sample("p", "a", 1)).outcome()).isEqualTo(Notice.Outcome.DUPLICATE);
            api.download("p", OptionalInt.of(api.awaitSettled("p", Form.PATIENCE)), folder);

            Form.eventually().until(() -> !api.project("p").busy());
            damage(project.root().resolve("status"));
            assertThat(api.project("p").samples()).hasSize(4);
        }
    }

    /** A named pipe in place of a stored sample keeps one project's fit running for as long as the test likes. */
    @Test
    void aFitThatDoesNotEndHoldsUpNoOtherProject() throws Exception {
        try (Server server = InProcess.start(
                        folder.resolve("state"),
                        Optional.empty(),
                        NO_ROOT,
                        "cellbraid.epochs { pause = 1h, longest-wait = 1h }");
                Sender sender = new Sender(server.kafka())) {
            ApiClient api = new ApiClient(server.address());
            sender.submit(stream.sample("large", "a", 1));
            Path pipe = server.service()
                    .state()
                    .project("large")
                    .file(api.project("large").samples().get(0).file());
            Files.delete(pipe);
            Cli.run(new ProcessBuilder("mkfifo", pipe.toString())).expect(0);
            server.service().projects().settle("large");

            sender.submit(stream.sample("small", "a", 1));
            api.download("small", OptionalInt.of(api.awaitSettled("small", Form.PATIENCE)), folder);

            assertThat(folder.resolve("cells.tsv")).isNotEmptyFile();
            assertThat(api.project("large").phase()).isEqualTo(ProjectStatus.Phase.ALIGNING);
            // Opening a pipe waits for its other end, so this returns only if the fit has been reading it.
            CompletableFuture<Boolean> opened =
                    Tasks.start(task -> new Thread(task).start(), () -> Files.exists(Files.write(pipe, new byte[0])));
            assertThat(opened).succeedsWithin(Form.PATIENCE);
        }
    }

    @Test
    void usesKafkaUnderTlsAndSaslAndReportsWhatItDropped() throws Exception {
        Path keys = Keys.create(folder.resolve("kafka.p12"));
        int port = RunningService.freePort();
        String controller = "127.0.0.1:" + RunningService.freePort();
        String login =
                "org.apache.kafka.common.security.plain.PlainLoginModule required username='cells' password='%s'";
        Map<String, String> secured = new HashMap<>(Map.of(
                "listeners",
                "SASL_SSL://127.0.0.1:" + port + ",CONTROLLER://" + controller,
                "controller.quorum.voters",
                "1@" + controller,
                "listener.security.protocol.map",
                "SASL_SSL:SASL_SSL,CONTROLLER:PLAINTEXT",
                "inter.broker.listener.name",
                "SASL_SSL",
                "sasl.enabled.mechanisms",
                "PLAIN",
                "sasl.mechanism.inter.broker.protocol",
                "PLAIN",
                "listener.name.sasl_ssl.plain.sasl.jaas.config",
                login.formatted("kafka-secret") + " user_cells='kafka-secret';",
                "ssl.keystore.location",
                keys.toString(),
                "ssl.keystore.password",
                Keys.PASSWORD));
        secured.putAll(Map.of("ssl.truststore.location", keys.toString(), "ssl.truststore.password", Keys.PASSWORD));
        UnaryOperator<String> client = password -> """
                cellbraid.kafka.client {
                  security.protocol = SASL_SSL
                  sasl.mechanism = PLAIN
                  sasl.jaas.config = "%s;"
                  ssl.truststore { location = "%s", password = "%s" }
                }""".formatted(login.formatted(password), keys, Keys.PASSWORD);
        try (EmbeddedBroker broker = new EmbeddedBroker(folder.resolve("kafka"), port, secured)) {
            Path config = Form.config(folder, client.apply("kafka-secret"));
            KafkaAccess kafka = KafkaAccess.of(broker.address(), Configuration.load(Optional.of(config)));
            try (Submitter submitter = new Submitter(kafka);
                    var admin = kafka.admin()) {
                submitter.send(Request.retraction("p", "dropped"));
                TopicPartition partition = new TopicPartition(
                        Topics.SAMPLES,
                        Records.all(kafka, Topics.SAMPLES).get(0).partition());
                admin.deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(1)))
                        .all()
                        .get();
            }
            try (RunningService service = new RunningService(folder, "--kafka", broker.address(), "--config", config)) {
                String input = "rna=" + stream.file("rna", 1);
                service.submit("p", "--sample", "s", input, "--config", config, "--wait")
                        .expect(0);
                assertThat(service.submit(
                                        "p",
                                        "--sample",
                                        "s",
                                        input,
                                        "--config",
                                        Form.config(folder, client.apply("wrong-secret")))
                                .expect(1)
                                .err())
                        .contains("Authentication failed")
                        .doesNotContain("wrong-secret");
                assertThat(service.metric("cellbraid_records_lost_total")).isEqualTo(1);
                assertThat(service.logText())
                        .contains("Kafka dropped 1 records")
                        .doesNotContain("kafka-secret", Keys.PASSWORD);
            }
        }
    }

    private static Path damage(ProjectFolder project, String ending) throws IOException {
        return damage(Folders.list(project.root().resolve("files")).stream()
                .filter(file -> file.toString().endsWith(ending))
                .findFirst()
                .orElseThrow());
    }

    private static Path damage(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        bytes[20] ^= 1;
        return Files.write(file, bytes);
    }
}
