package org.cellbraid.ops.server;

import com.typesafe.config.Config;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.kafka.common.KafkaException;
import org.cellbraid.actors.Service;
import org.cellbraid.actors.Started;
import org.cellbraid.actors.cluster.Node;
import org.cellbraid.actors.kafka.KafkaAccess;
import org.cellbraid.actors.store.Disk;
import org.cellbraid.actors.store.StateFolder;
import org.cellbraid.ops.broker.KeptBroker;
import org.cellbraid.ops.http.HttpEndpoint;
import org.cellbraid.ops.watch.DropFolder;
import org.cellbraid.solvers.input.BadInputException;

/** The broker, the actors and HTTP, started in that order and stopped in the reverse. */
public final class Server implements AutoCloseable {

    /** @param outsideKafka absent to run a broker in this process */
    public record Options(
            Path state,
            Optional<String> outsideKafka,
            int kafkaPort,
            int httpPort,
            Optional<Path> dataRoot,
            Optional<Path> watch,
            Config config) {}

    private final Started started = new Started();
    private final KafkaAccess kafka;
    private final Service service;
    private final URI address;

    public Server(Options options) throws IOException {
        try {
            StateFolder state = new StateFolder(options.state().toAbsolutePath());
            boolean embedded = options.outsideKafka().isEmpty();
            HttpEndpoint http = new HttpEndpoint(options.config());
            boolean clustered = Node.of(options.config()).isPresent();
            if (clustered && embedded) {
                throw new BadInputException("a cluster needs an outside Kafka: give --kafka");
            }
            started.add(state.lock(clustered));
            kafka = embedded
                    ? new KafkaAccess(
                            started.add(new KeptBroker(
                                            state.broker(), options.kafkaPort(), Disk.of(state, options.config())))
                                    .address(),
                            Map.of())
                    : KafkaAccess.of(options.outsideKafka().get(), options.config());
            PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
            service = started.add(new Service(
                    new Service.Setup(state, kafka, embedded, options.dataRoot(), options.config()), registry));
            address = http.bind(service, registry, options.httpPort());
            if (options.watch().isPresent()) {
                started.add(new DropFolder(options.watch().get(), state, kafka));
            }
        } catch (KafkaException e) {
            close();
            throw new BadInputException(
                    "Kafka cannot be used with this address and configuration: "
                            + Objects.requireNonNullElse(e.getCause(), e).getMessage(),
                    e);
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    public KafkaAccess kafka() {
        return kafka;
    }

    public Service service() {
        return service;
    }

    /** Where HTTP is served. */
    public URI address() {
        return address;
    }

    @Override
    public void close() {
        started.close();
    }
}
