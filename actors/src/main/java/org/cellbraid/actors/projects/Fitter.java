package org.cellbraid.actors.projects;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
import org.cellbraid.messages.project.Holdings;
import org.cellbraid.messages.project.ProjectEvent;
import org.cellbraid.messages.project.ProjectState;
import org.cellbraid.messages.project.StoredSample;
import org.cellbraid.messages.project.StoredSettings;
import org.cellbraid.solvers.epochs.Change;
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
                : aligner.refit(previous.get(), files.samples(project, state.arrivals()));
        // After a retraction or a change of settings nothing of the earlier model may shape the new one.
        boolean continues = state.fits()
                .current()
                .filter(epoch -> epoch.revision() >= state.fits().coldRevision())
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
                state.fits().nextNumber(),
                warm.isEmpty(),
                state.revision(),
                file.getFileName().toString(),
                model.modalities().stream()
                        .map(modality -> modality.basis().id())
                        .toList(),
                state.samples().stream().map(StoredSample::file).toList(),
                state.settings(),
                figures(succession, state.holdings(), timer));
        metrics.fitted(epoch, model.findings().convergence());
        return epoch;
    }

    private static Epoch.Figures figures(Succession succession, Holdings fitted, StageTimer timer) {
        Model model = succession.model();
        double unmatched = model.modalities().stream()
                .flatMap(modality -> Arrays.stream(modality.placement().fit().statuses()))
                .mapToInt(status -> status == Status.UNMATCHED ? 1 : 0)
                .average()
                .orElse(0);
        return new Epoch.Figures(
                model.verdict().label(),
                model.method(),
                fitted.cellsByModality(),
                model.findings().evidence().getOrDefault("ratio", 0.0),
                unmatched,
                succession.change(),
                timer.seconds(),
                System.currentTimeMillis());
    }

    private Optional<Model> previousModel(ProjectState state) throws IOException {
        if (state.fits().current().isEmpty()) {
            return Optional.empty();
        }
        try {
            return Optional.of(files.model(state.name(), state.fits().current().get()));
        } catch (DamagedFileException | NoSuchFileException e) {
            LOG.atWarn()
                    .addKeyValue("project", state.name())
                    .log("Fitting from nothing, as the last epoch cannot be read: {}", e.getMessage());
            return Optional.empty();
        }
    }

    /** Takes one sample through the current epoch. */
    ProjectEvent place(ProjectState state, List<StoredSample> sample) throws IOException {
        Epoch epoch = state.fits().current().orElseThrow();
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

    /** The results of some of a project's samples under an epoch. */
    Alignment align(String project, Epoch epoch, List<StoredSample> samples) throws IOException {
        Aligner aligner = aligner(project, epoch.settings(), Progress.SILENT);
        Model model = files.model(project, epoch);
        return aligner.complete(model, aligner.place(model, files.samples(project, samples)));
    }

    private Aligner aligner(String project, StoredSettings settings, Progress progress) {
        JobRunner runner = ticket -> JobBoard.submit(jobs, project, ticket);
        return new Aligner(
                files.settings(project, settings),
                new Workspace(runner, files.folder(project).arrays(), progress));
    }
}
