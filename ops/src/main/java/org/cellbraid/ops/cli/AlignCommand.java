package org.cellbraid.ops.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import org.cellbraid.formats.results.ResultFolder;
import org.cellbraid.formats.results.StageTimer;
import org.cellbraid.formats.results.Summary;
import org.cellbraid.formats.samples.InputFiles;
import org.cellbraid.formats.settings.SettingsReader;
import org.cellbraid.ops.logging.Logging;
import org.cellbraid.ops.results.Results;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.jobs.Progress;
import org.cellbraid.solvers.jobs.Workspace;
import org.cellbraid.solvers.pipeline.Aligner;
import org.cellbraid.solvers.pipeline.Alignment;
import org.cellbraid.solvers.pipeline.Model;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Aligns the cells of two or more modalities and writes a result folder.")
@SuppressWarnings("NullAway.Init")
final class AlignCommand implements Callable<Integer> {
    @Parameters(
            arity = "1..*",
            paramLabel = "INPUT",
            description = "MODALITY[:SAMPLE]=PATH, or a PATH that is read for what it holds.")
    private List<String> inputs;

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "The result folder.")
    private Path out;

    @Option(names = "--no-report", description = "Skips the 2-D map and the report.")
    private boolean noReport;

    @Mixin
    private SettingsOptions settings;

    /** Starts on the other core what every alignment needs, while this one is still parsing the command line. */
    static void prepare() {
        if (!ConsoleProgress.ON_TERMINAL) {
            new Thread(NativeLibraries::load).start();
        }
    }

    @Override
    public Integer call() throws IOException {
        Map<String, String> options = settings.options();
        Logging.start();
        CompletableFuture<Settings> parsed = CompletableFuture.supplyAsync(
                () -> SettingsReader.read(options, settings.files()), task -> new Thread(task).start());
        Alignment alignment;
        try (ResultFolder folder = new ResultFolder(out);
                InputFiles files = new InputFiles(ScratchFolder.create());
                ConsoleProgress progress = new ConsoleProgress()) {
            ScratchFolder.beforeRemoval(
                    () -> FileUtils.deleteQuietly(folder.staging().toFile()));
            StageTimer timer = new StageTimer(progress);
            timer.begin(Progress.Stage.READ);
            if (ConsoleProgress.ON_TERMINAL) {
                new Thread(NativeLibraries::load).start();
            }
            List<Sample> samples = files.read(options, inputs);
            alignment = new Aligner(await(parsed), Workspace.local(timer)).align(samples);
            timer.begin(Progress.Stage.WRITE);
            Results.write(alignment, timer::seconds, Map.of(), !noReport, folder.staging());
            folder.publish();
        }
        Model model = alignment.model();
        Summary.warnings(alignment).forEach(warning -> System.err.println("warning: " + warning));
        System.out.println(model.verdict().label() + ": "
                + alignment.modalities().stream()
                        .map(cells -> cells.size() + " " + cells.modality())
                        .collect(Collectors.joining(" and "))
                + " cells, written to " + out);
        return ExitStatus.ofVerdict(model.verdict().label());
    }

    private static Settings await(CompletableFuture<Settings> parsed) {
        try {
            return parsed.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof BadInputException cause ? cause : e;
        }
    }
}
