package org.cellbraid.actors.cluster;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cellbraid.solvers.input.BadInputException;

/** This process as a member of a cluster, from {@code cellbraid.cluster}. */
public final class Node {
    public static final String SYSTEM = "cellbraid";

    private final Config cluster;

    private Node(Config cluster) {
        this.cluster = cluster;
    }

    /**
     * Absent on a single machine, which has no seeds.
     *
     * @throws BadInputException if strangers could join, or the nodes would not share a journal
     */
    public static Optional<Node> of(Config config) {
        Node node = new Node(config.getConfig("cellbraid.cluster"));
        if (node.cluster.getStringList("seeds").isEmpty()) {
            return Optional.empty();
        }
        if (!node.cluster.getStringList("seeds").stream().allMatch(seed -> seed.matches("[^\\s/@]+:\\d{1,5}"))) {
            throw new BadInputException("--config: each of cellbraid.cluster.seeds must be HOST:PORT");
        }
        String host = node.cluster.getString("host");
        if (node.usesTls() || !Addresses.isLoopback(host)) {
            for (String store : List.of("tls.key-store", "tls.trust-store")) {
                if (!Files.isRegularFile(Path.of(node.cluster.getString(store)))) {
                    throw new BadInputException("a node on %s needs mutual TLS: cellbraid.cluster.%s must name a file"
                            .formatted(host, store));
                }
            }
        }
        if (config.getString("cellbraid.journal.url").isEmpty()) {
            throw new BadInputException("a cluster needs its journal in PostgreSQL: set cellbraid.journal.url");
        }
        return Optional.of(node);
    }

    private boolean usesTls() {
        return !(cluster.getString("tls.key-store") + cluster.getString("tls.trust-store")).isEmpty();
    }

    public String address() {
        return cluster.getString("host") + ":" + cluster.getInt("port");
    }

    /** Pekko's settings for this node. They lie over the user's, which therefore cannot undo the checks. */
    public Config config() {
        String password = cluster.getString("tls.password");
        Config tls = ConfigFactory.parseMap(Map.of(
                "key-store",
                cluster.getString("tls.key-store"),
                "trust-store",
                cluster.getString("tls.trust-store"),
                "key-store-password",
                password,
                "key-password",
                password,
                "trust-store-password",
                password,
                "require-mutual-authentication",
                true,
                "hostname-verification",
                true));
        Config artery = ConfigFactory.parseMap(Map.of(
                "enabled",
                true,
                "transport",
                usesTls() ? "tls-tcp" : "tcp",
                "canonical.hostname",
                cluster.getString("host"),
                "canonical.port",
                cluster.getInt("port"),
                "bind.hostname",
                "",
                "ssl.config-ssl-engine",
                tls.root()));
        return ConfigFactory.parseMap(Map.of(
                "pekko.actor.provider", "cluster",
                "pekko.remote.artery", artery.root(),
                "pekko.cluster.seed-nodes",
                        cluster.getStringList("seeds").stream()
                                .map(seed -> "pekko://" + SYSTEM + "@" + seed)
                                .toList()));
    }
}
