package org.cellbraid.ops.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.cellbraid.actors.kafka.Submission;
import org.cellbraid.formats.samples.Input;
import org.cellbraid.messages.kafka.Request;
import org.cellbraid.solvers.input.BadInputException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Sends a sample, or a change of settings, to the service through Kafka.")
@SuppressWarnings("NullAway.Init")
final class SubmitCommand implements Callable<Integer> {
    @Mixin
    private RequestOptions request;

    @Option(names = "--sample", paramLabel = "S", description = "The sample's name.")
    private String sample = "";

    @Option(names = "--retry", description = "Has the service try again a sample that it set aside; takes no input.")
    private boolean retry;

    @Parameters(
            arity = "0..*",
            paramLabel = "INPUT",
            description = "MODALITY=PATH, or a PATH that is read for what it holds.")
    private List<String> inputs = new ArrayList<>();

    @Mixin
    private SettingsOptions settings;

    @Override
    public Integer call() throws IOException {
        if (retry) {
            if (!inputs.isEmpty()
                    || !settings.options().isEmpty()
                    || !settings.files().isEmpty()) {
                throw new BadInputException("--retry takes no input or setting: the service has kept them");
            }
            return request.send(Request.retry(request.project, sample));
        }
        List<Input> parsed = inputs.stream().map(Input::parse).toList();
        List<String> names = Stream.concat(Stream.of(sample), parsed.stream().map(Input::sample))
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
        if (names.size() > 1 || (names.isEmpty() && !parsed.isEmpty())) {
            throw new BadInputException("submit sends one sample: give its name with --sample");
        }
        Submission submission = new Submission(
                request.project, names.isEmpty() ? "" : names.get(0), parsed, settings.options(), settings.files());
        submission.check();
        String id = UUID.randomUUID().toString();
        return request.send(id, submitter -> submitter.submit(id, submission));
    }
}
