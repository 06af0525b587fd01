package org.cellbraid.ops.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import org.cellbraid.formats.results.ResultFolder;
import org.cellbraid.formats.results.StageTimer;
import org.cellbraid.formats.results.Summary;
import org.cellbraid.formats.samples.Input;
import org.cellbraid.formats.samples.SampleReader;
import org.cellbraid.formats.settings.SettingsReader;
import org.cellbraid.ops.logging.Logging;
import org.cellbraid.ops.results.Results;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.jobs.Progress;
import org.cellbraid.solvers.jobs.Workspace;
import org.cellbraid.solvers.matrix.Algebra;
import org.cellbraid.solvers.parallel.Parallel;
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
        new Thread(() -> {
                    Logging.start();
                    Algebra.load();
                })
                .start();
    }

    @Override
    public Integer call() throws IOException {
        Map<String, String> options = settings.options();
        Logging.start();
        CompletableFuture<Settings> parsed = CompletableFuture.supplyAsync(
                () -> SettingsReader.read(options, settings.files()), task -> new Thread(task).start());
        Alignment alignment;
        try (ResultFolder folder = new ResultFolder(out);
                ConsoleProgress progress = new ConsoleProgress()) {
            ScratchFolder.beforeRemoval(
                    () -> FileUtils.deleteQuietly(folder.staging().toFile()));
            StageTimer timer = new StageTimer(progress);
            timer.begin(Progress.Stage.READ);
            List<Sample> samples = read(options);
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

    private List<Sample> read(Map<String, String> options) throws IOException {
        Path scratch = ScratchFolder.create();
        List<Input> named = Input.named(inputs.stream().map(Input::parse).toList());
        List<Sample> samples = Parallel.map(named.size(), i -> {
                    try {
                        return SampleReader.read(
                                named.get(i),
                                named.get(i).path().toString(),
                                options,
                                modality -> scratch.resolve(UUID.randomUUID().toString()));
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                })
                .stream()
                .flatMap(List::stream)
                .toList();
        Set<List<String>> names = new HashSet<>();
        for (Sample sample : samples) {
            if (!names.add(List.of(sample.modality(), sample.name()))) {
                throw new BadInputException(
                        "%s: there is already a %s sample named '%s'; name each with MODALITY:SAMPLE=PATH"
                                .formatted(sample.source(), sample.modality(), sample.name()));
            }
        }
        return samples;
    }

    private static Settings await(CompletableFuture<Settings> parsed) {
        try {
            return parsed.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof BadInputException cause ? cause : e;
        }
    }
}
