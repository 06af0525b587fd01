package org.cellbraid.ops.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.cellbraid.messages.kafka.Request;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Removes a sample, and its influence, from a project.")
@SuppressWarnings("NullAway.Init")
final class RetractCommand implements Callable<Integer> {
    @Mixin
    private RequestOptions request;

    @Option(names = "--sample", required = true, paramLabel = "S", description = "The sample's name.")
    private String sample;

    @Override
    public Integer call() throws IOException {
        return request.send(Request.retraction(request.project, sample));
    }
}
