package org.cellbraid.ops.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigException;
import org.cellbraid.actors.kafka.KafkaAccess;
import org.cellbraid.actors.kafka.NoticeReader;
import org.cellbraid.actors.kafka.Submitter;
import org.cellbraid.messages.kafka.Notice;
import org.cellbraid.messages.kafka.Request;
import org.cellbraid.ops.server.Configuration;
import org.cellbraid.solvers.input.BadInputException;
import picocli.CommandLine.Option;

/** The options of the commands that send a request through Kafka, and the sending itself. */
@SuppressWarnings("NullAway.Init")
final class RequestOptions {
    @FunctionalInterface
    interface Sending {
        void through(Submitter submitter) throws IOException;
    }

    @Option(names = "--project", required = true, paramLabel = "P", description = "The project's name.")
    String project;

    @Option(names = "--kafka", paramLabel = "HOST:PORT", description = "Where Kafka is (default: ${DEFAULT-VALUE}).")
    private String address = "127.0.0.1:" + PortOptions.KAFKA;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "A configuration file with Kafka client properties, for TLS or SASL.")
    private Optional<Path> config = Optional.empty();

    @Option(names = "--wait", description = "Waits for the service's receipt.")
    private boolean wait;

    int send(Request request) throws IOException {
        request.check();
        return send(request.id(), submitter -> submitter.send(request));
    }

    int send(String id, Sending sending) throws IOException {
        KafkaAccess kafka = config.isPresent()
                ? KafkaAccess.of(address, Configuration.load(config))
                : new KafkaAccess(address, Map.of());
        try (Submitter submitter = new Submitter(kafka);
                NoticeReader notices = wait ? new NoticeReader(kafka) : null) {
            sending.through(submitter);
            if (notices == null) {
                System.out.println("sent " + id);
                return ExitStatus.DONE;
            }
            Notice.Receipt receipt = notices.await(
                            Notice.Receipt.class, notice -> notice.id().equals(id), Duration.ofDays(365))
                    .orElseThrow();
            if (receipt.outcome() == Notice.Outcome.REJECTED) {
                throw new BadInputException("rejected: " + receipt.reason());
            }
            System.out.println(receipt.outcome().label());
            return ExitStatus.DONE;
        } catch (KafkaException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            if (cause instanceof ConfigException) {
                throw new BadInputException("--kafka: " + cause.getMessage(), e);
            }
            throw new IOException("Kafka at " + kafka + " cannot be used: " + cause.getMessage(), e);
        }
    }
}
