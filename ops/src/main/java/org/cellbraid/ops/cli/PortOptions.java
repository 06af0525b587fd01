package org.cellbraid.ops.cli;

import java.util.Optional;
import picocli.CommandLine.Option;

/** The options of the commands that start the service. */
final class PortOptions {
    static final int KAFKA = 9092;
    static final int HTTP = 8080;

    @Option(
            names = "--kafka-port",
            paramLabel = "N",
            description = "The port of the broker inside the process; 0 takes any free one (default: " + KAFKA
                    + ", and 0 in demo).")
    Optional<Integer> kafka = Optional.empty();

    @Option(
            names = "--http-port",
            paramLabel = "N",
            description = "The port of the dashboard, the API and the metrics; 0 takes any free one (default: " + HTTP
                    + ", and 0 in demo).")
    Optional<Integer> http = Optional.empty();
}
