package org.cellbraid.ops.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.cellbraid.formats.evaluation.Evaluation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Scores a result against known labels and pairs, and prints JSON.")
@SuppressWarnings("NullAway.Init")
final class EvaluateCommand implements Callable<Integer> {
    @Parameters(paramLabel = "DIR", description = "A result folder.")
    private Path folder;

    @Option(
            names = "--truth",
            required = true,
            paramLabel = "FILE",
            description = "A table of modality, cell, label and pair.")
    private Path truth;

    @Option(
            names = "--reference",
            paramLabel = "MODALITY",
            description = "What the others are scored against (default: rna, else the first).")
    private Optional<String> reference = Optional.empty();

    @Override
    public Integer call() throws IOException {
        print(Evaluation.report(folder, truth, reference));
        return ExitStatus.DONE;
    }

    static void print(Object scores) throws IOException {
        System.out.println(new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(scores));
    }
}
