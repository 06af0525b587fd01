package org.cellbraid.actors.projects;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import org.apache.pekko.actor.typed.ActorRef;
import org.cellbraid.actors.ServiceMetrics;
import org.cellbraid.actors.store.ProjectFiles;
import org.cellbraid.actors.workers.JobBoard;
import org.cellbraid.formats.results.StageTimer;
import org.cellbraid.formats.results.Summary;
import org.cellbraid.formats.store.DamagedFileException;
import org.cellbraid.formats.store.Durable;
import org.cellbraid.formats.store.RecordFile;
import org.cellbraid.messages.kafka.Json;
import org.cellbraid.messages.kafka.Notice;
import org.cellbraid.messages.project.Epoch;
import org.cellbraid.messages.project.ProjectEvent;
import org.cellbraid.messages.project.ProjectState;
import org.cellbraid.messages.project.StoredSample;
import org.cellbraid.messages.project.StoredSettings;
import org.cellbraid.solvers.epochs.Change;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.jobs.JobRunner;
import org.cellbraid.solvers.jobs.Progress;
import org.cellbraid.solvers.jobs.Workspace;
import org.cellbraid.solvers.method.Status;
import org.cellbraid.solvers.pipeline.Aligner;
import org.cellbraid.solvers.pipeline.Alignment;
import org.cellbraid.solvers.pipeline.Model;
import org.cellbraid.solvers.pipeline.Succession;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the {@link Aligner} on a project's stored samples, with the workers doing its jobs. Every method blocks. */
public record Fitter(ProjectFiles files, ActorRef<JobBoard.Command> jobs, ServiceMetrics metrics) {
    private static final Logger LOG = LoggerFactory.getLogger(Fitter.class);

    /** Fits the next epoch and stores its model, which counts only once the journal names it. */
    Epoch fit(ProjectState state, boolean cold) throws IOException {
        String project = state.name();
        StageTimer timer = new StageTimer(Progress.SILENT);
        Aligner aligner = aligner(project, state.settings(), timer);
        Optional<Model> previous = previousModel(state);
        Optional<Model> warm = cold || previous.isEmpty()
                ? Optional.empty()
                : aligner.refit(
                        previous.get(),
                        files.samples(
                                project, state.samplesAfter(state.currentEpoch().orElseThrow())));
        // After a retraction or a change of settings nothing of the earlier model may shape the new one.
        boolean continues = state.currentEpoch()
                .filter(epoch -> epoch.revision() >= state.coldRevision())
                .isPresent();
        Model fitted = warm.isPresent()
                ? warm.get()
                : aligner.fit(files.samples(project, state.samples()), previous.filter(model -> continues));
        Succession succession = previous.map(model -> Succession.of(model, fitted))
                .orElseGet(() -> new Succession(fitted, Change.NONE));
        Model model = succession.model();
        Path file = files.folder(project).newFile(".model");
        RecordFile.write(file, model);
        Durable.sync(file);
        Epoch epoch = new Epoch(
                state.nextEpochNumber(),
                warm.isEmpty(),
                state.revision(),
                file.getFileName().toString(),
                model.modalities().stream()
                        .map(modality -> modality.basis().id())
                        .toList(),
                state.samples().stream().map(StoredSample::file).toList(),
                state.settings(),
                model.verdict().label(),
                model.method(),
                state.cellsByModality(),
                model.findings().evidence().getOrDefault("ratio", 0.0),
                model.modalities().stream()
                        .flatMap(modality ->
                                Arrays.stream(modality.placement().fit().statuses()))
                        .mapToInt(status -> status == Status.UNMATCHED ? 1 : 0)
                        .average()
                        .orElse(0),
                succession.change(),
                timer.seconds(),
                System.currentTimeMillis());
        metrics.fitted(epoch, model.findings().convergence());
        return epoch;
    }

    private Optional<Model> previousModel(ProjectState state) throws IOException {
        if (state.currentEpoch().isEmpty()) {
            return Optional.empty();
        }
        try {
            return Optional.of(files.model(state.name(), state.currentEpoch().get()));
        } catch (DamagedFileException | NoSuchFileException e) {
            LOG.atWarn()
                    .addKeyValue("project", state.name())
                    .log("Fitting from nothing, as the last epoch cannot be read: {}", e.getMessage());
            return Optional.empty();
        }
    }

    /** Takes one sample through the current epoch. */
    ProjectEvent place(ProjectState state, List<StoredSample> sample) throws IOException {
        Epoch epoch = state.currentEpoch().orElseThrow();
        Aligner aligner = aligner(state.name(), epoch.settings(), Progress.SILENT);
        Model model = files.model(state.name(), epoch);
        List<Sample> samples = files.samples(state.name(), sample);
        Map<String, Map<String, Integer>> statuses = new TreeMap<>();
        aligner.place(model, samples).forEach(cells -> statuses.put(cells.modality(), Summary.statuses(cells)));
        return new ProjectEvent.Placed(
                new Notice.Placed(
                        Json.VERSION,
                        state.name(),
                        sample.get(0).name(),
                        epoch.number(),
                        true,
                        statuses,
                        System.currentTimeMillis()),
                sample.stream().map(StoredSample::file).toList(),
                aligner.isNovel(model, samples));
    }

    /**
     * An epoch's results. The current epoch, when none is named, also places the samples that came after it.
     *
     * @throws BadInputException if there is no such epoch
     */
    public EpochResults results(ProjectState state, OptionalInt number) throws IOException {
        Epoch epoch = (number.isPresent()
                        ? state.epochs().stream()
                                .filter(kept -> kept.number() == number.getAsInt())
                                .findFirst()
                        : state.currentEpoch())
                .orElseThrow(() -> new BadInputException(
                        number.isPresent()
                                ? "project %s has no epoch %d to export; it may be pruned, or fitted on a retracted sample"
                                        .formatted(state.name(), number.getAsInt())
                                : "project %s has no epoch yet: %s"
                                        .formatted(
                                                state.name(),
                                                Statuses.of(state, false, false).detail())));
        List<StoredSample> stored = state.samples().stream()
                .filter(sample -> number.isEmpty()
                        ? epoch.cells().containsKey(sample.modality())
                        : epoch.sampleFiles().contains(sample.file()))
                .toList();
        Aligner aligner = aligner(state.name(), epoch.settings(), Progress.SILENT);
        Model model = files.model(state.name(), epoch);
        Alignment alignment = aligner.complete(model, aligner.place(model, files.samples(state.name(), stored)));
        return new EpochResults(
                state.name(),
                epoch,
                !epoch.settled() || stored.size() > epoch.sampleFiles().size(),
                alignment);
    }

    private Aligner aligner(String project, StoredSettings settings, Progress progress) {
        JobRunner runner = ticket -> JobBoard.submit(jobs, project, ticket);
        return new Aligner(
                files.settings(project, settings),
                new Workspace(runner, files.folder(project).arrays(), progress));
    }
}
