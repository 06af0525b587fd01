package org.cellbraid.ops.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import org.cellbraid.formats.results.ResultFolder;
import org.cellbraid.formats.results.Summary;
import org.cellbraid.messages.kafka.Json;
import org.cellbraid.ops.client.ApiClient;
import org.cellbraid.solvers.input.BadInputException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Writes a project's result folder.")
@SuppressWarnings("NullAway.Init")
final class ExportCommand implements Callable<Integer> {
    @Option(names = "--project", required = true, paramLabel = "P", description = "The project's name.")
    private String project;

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "The result folder.")
    private Path out;

    @Option(names = "--settled", description = "Waits for a settled epoch that covers everything sent so far.")
    private boolean settled;

    @Option(names = "--epoch", paramLabel = "N", description = "An earlier epoch that is still kept.")
    private Optional<Integer> epoch = Optional.empty();

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "How long --settled waits (default: ${DEFAULT-VALUE}).")
    private int timeout = 3600;

    @Mixin
    private ServerOption server;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (settled && epoch.isPresent()) {
            throw new BadInputException("give --settled or --epoch, not both");
        }
        ApiClient api = server.client();
        try (ResultFolder folder = new ResultFolder(out)) {
            OptionalInt chosen = settled
                    ? OptionalInt.of(api.awaitSettled(project, Duration.ofSeconds(timeout)))
                    : epoch.map(OptionalInt::of).orElseGet(OptionalInt::empty);
            api.download(project, chosen, folder.staging());
            folder.publish();
        }
        var summary = Json.MAPPER.readTree(out.resolve(Summary.FILE).toFile());
        String verdict = summary.path("verdict").asText();
        System.out.println(verdict + ": " + (summary.path("provisional").asBoolean() ? "provisional" : "settled")
                + " results of epoch " + summary.path("epoch") + ", written to " + out);
        return ExitStatus.ofVerdict(verdict);
    }
}
