package org.cellbraid.ops.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.cellbraid.messages.kafka.Json;
import org.cellbraid.messages.status.ProjectStatus;
import org.cellbraid.ops.client.ApiClient;
import org.cellbraid.ops.monitoring.Health;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Shows the projects of a running service.")
@SuppressWarnings("NullAway.Init")
final class StatusCommand implements Callable<Integer> {
    @Option(names = "--project", paramLabel = "P", description = "One project, with its samples and rejections.")
    private Optional<String> project = Optional.empty();

    @Option(names = "--json", description = "Prints the API's JSON.")
    private boolean json;

    @Mixin
    private ServerOption server;

    @Override
    public Integer call() throws IOException {
        ApiClient api = server.client();
        if (json) {
            System.out.println(Json.MAPPER
                    .writerWithDefaultPrettyPrinter()
                    .writeValueAsString(project.isPresent() ? api.project(project.get()) : api.projects()));
        } else if (project.isPresent()) {
            ProjectStatus status = api.project(project.get());
            print(headline(status));
            status.samples()
                    .forEach(sample -> print("  %s %s: %d cells, %d features"
                            .formatted(sample.modality(), sample.name(), sample.cells(), sample.features())));
            status.rejections().forEach(receipt -> print("  rejected " + receipt.sample() + ": " + receipt.reason()));
        } else {
            JsonNode overview = api.projects();
            Health health = Json.MAPPER.treeToValue(overview.path("health"), Health.class);
            health.problems().forEach(problem -> print("problem: " + problem));
            if (health.lag() > 0) {
                print("records waiting in Kafka: " + health.lag());
            }
            JsonNode projects = overview.path("projects");
            for (JsonNode each : projects) {
                print(headline(Json.MAPPER.treeToValue(each, ProjectStatus.class)));
            }
            if (projects.isEmpty()) {
                print("no projects yet");
            }
        }
        return ExitStatus.DONE;
    }

    private static String headline(ProjectStatus status) {
        String cells = status.cells().entrySet().stream()
                .map(count -> count.getValue() + " " + count.getKey())
                .collect(Collectors.joining(", "));
        String epoch = status.currentEpoch()
                .map(current -> "; epoch " + current.number() + " is "
                        + current.figures().verdict())
                .orElse("");
        return status.name() + ": " + status.phase().label() + " (" + status.detail() + ")"
                + (cells.isEmpty() ? "" : "; " + cells + " cells") + epoch;
    }

    /** A reason may quote a user's file, whose control characters a terminal would obey. */
    private static void print(String line) {
        System.out.println(line.replaceAll("\\p{Cc}", " "));
    }
}
