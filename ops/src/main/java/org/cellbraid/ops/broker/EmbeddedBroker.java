package org.cellbraid.ops.broker;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.Feature;
import org.apache.kafka.server.common.MetadataVersion;

/** A single KRaft broker and controller on loopback. */
public final class EmbeddedBroker implements AutoCloseable {
    private static final String HOST = "127.0.0.1";

    private final KafkaRaftServer server;
    private final String address;

    /** @param port zero for any free one */
    public EmbeddedBroker(Path folder, int port) throws IOException {
        this(folder, port, Map.of());
    }

    /** @param overrides broker properties that replace the usual ones */
    public EmbeddedBroker(Path folder, int port, Map<String, String> overrides) throws IOException {
        Ports ports = Ports.free(port);
        address = HOST + ":" + ports.broker();
        String controller = HOST + ":" + ports.controller();
        if (!Files.exists(folder.resolve("meta.properties"))) {
            format(folder);
        }
        Properties properties = new Properties();
        try (InputStream fixed = requireNonNull(EmbeddedBroker.class.getResourceAsStream("broker.properties"))) {
            properties.load(fixed);
        }
        properties.setProperty("listeners", "PLAINTEXT://" + address + ",CONTROLLER://" + controller);
        properties.setProperty("controller.quorum.voters", "1@" + controller);
        properties.setProperty("log.dirs", folder.toAbsolutePath().toString());
        properties.putAll(overrides);
        server = new KafkaRaftServer(KafkaConfig.fromProps(properties, false), Time.SYSTEM);
        try {
            server.startup();
        } catch (RuntimeException e) {
            close();
            throw new IOException("The broker in " + folder + " did not start: " + e.getMessage(), e);
        }
    }

    public String address() {
        return address;
    }

    private static void format(Path folder) throws IOException {
        String path = Files.createDirectories(folder).toAbsolutePath().toString();
        try {
            new Formatter()
                    .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8))
                    .setNodeId(1)
                    .setClusterId(Uuid.randomUuid().toString())
                    .setDirectories(List.of(path))
                    .setMetadataLogDirectory(path)
                    .setControllerListenerName("CONTROLLER")
                    .setSupportedFeatures(Feature.PRODUCTION_FEATURES)
                    .setReleaseVersion(MetadataVersion.latestProduction())
                    .run();
        } catch (Exception e) {
            throw new IOException("The broker's folder " + folder + " cannot be prepared: " + e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        server.shutdown();
        server.awaitShutdown();
    }
}
