package org.cellbraid.ops.monitoring;

import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The metrics as Prometheus reads them. */
public final class Exposition {
    /**
     * A line about a Kafka client's own average, rate or time in nanoseconds, or about a single broker. Those break
     * Prometheus's conventions, and what matters of them follows from the counters that are kept.
     */
    private static final Pattern UNCONVENTIONAL =
            Pattern.compile("(# \\w+ )?kafka_(\\w*_(ns|node)_|(?!\\w*(_total|_bytes|_ratio)\\b))");

    private Exposition() {}

    public static String of(PrometheusMeterRegistry registry) {
        return registry.scrape()
                .lines()
                .filter(line -> !UNCONVENTIONAL.matcher(line).lookingAt())
                .collect(Collectors.joining("\n", "", "\n"));
    }
}
