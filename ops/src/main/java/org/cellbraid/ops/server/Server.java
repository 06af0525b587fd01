package org.cellbraid.ops.server;

import com.typesafe.config.Config;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import org.cellbraid.actors.Service;
import org.cellbraid.actors.kafka.KafkaAccess;
import org.cellbraid.actors.store.StateFolder;
import org.cellbraid.ops.broker.EmbeddedBroker;
import org.cellbraid.ops.http.Routes;
import org.cellbraid.ops.watch.DropFolder;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The broker, the actors and HTTP, started in that order and stopped in the reverse. */
public final class Server implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Server.class);

    /** @param outsideKafka absent to run a broker in this process */
    public record Options(
            Path state,
            Optional<String> outsideKafka,
            int kafkaPort,
            int httpPort,
            Optional<Path> dataRoot,
            Optional<Path> watch,
            Config config) {}

    private final Deque<AutoCloseable> started = new ArrayDeque<>();
    private final KafkaAccess kafka;
    private final Service service;
    private final URI address;

    public Server(Options options) throws IOException {
        try {
            StateFolder state = new StateFolder(options.state().toAbsolutePath());
            started.push(state.lock());
            boolean embedded = options.outsideKafka().isEmpty();
            kafka = embedded
                    ? new KafkaAccess(
                            started(new EmbeddedBroker(state.broker(), options.kafkaPort()))
                                    .address(),
                            Map.of())
                    : KafkaAccess.of(options.outsideKafka().get(), options.config());
            PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
            service = started(new Service(
                    new Service.Setup(state, kafka, embedded, options.dataRoot(), options.config()), registry));
            address = HttpEndpoint.bind(service, Routes.of(service, registry), options.httpPort());
            if (options.watch().isPresent()) {
                started.push(new DropFolder(options.watch().get(), state, kafka));
            }
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    private <T extends AutoCloseable> T started(T part) {
        started.push(part);
        return part;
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
    public synchronized void close() {
        while (!started.isEmpty()) {
            try {
                started.pop().close();
            } catch (Exception e) {
                LOG.warn("A part of the service did not stop cleanly", e);
            }
        }
    }
}
