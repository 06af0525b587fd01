package org.cellbraid.actors.projects;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.cellbraid.formats.store.DamagedFileException;
import org.cellbraid.messages.project.Epoch;
import org.cellbraid.messages.project.ProjectState;
import org.cellbraid.messages.project.StoredSample;
import org.cellbraid.solvers.input.BadInputException;

/** Computes an epoch's results from the journal and the store alone, so any node can do it and no project is woken. */
public final class ResultReader {
    @FunctionalInterface
    public interface History {
        ProjectState replay(String project) throws IOException;
    }

    private final History history;
    private final Fitter fitter;
    private final Consumer<String> onDamage;
    private final RecentAlignments recent = new RecentAlignments();

    /** @param onDamage is given the name of a project in which a damaged file was found */
    public ResultReader(History history, Fitter fitter, Consumer<String> onDamage) {
        this.history = history;
        this.fitter = fitter;
        this.onDamage = onDamage;
    }

    /**
     * The current epoch, when none is named, also places the samples that came after it.
     *
     * @throws BadInputException if there is no such epoch
     */
    public EpochResults read(String project, OptionalInt number) throws IOException {
        ProjectState state = history.replay(project);
        try {
            return read(state, number);
        } catch (DamagedFileException | NoSuchFileException e) {
            ProjectState now = history.replay(project);
            // A retraction or a new epoch deletes files under a reader, and that is no damage.
            if (Planner.hasLeftEpoch(state, now)) {
                return read(project, number);
            }
            onDamage.accept(project);
            throw new IOException(Damage.explain(state, e), e);
        }
    }

    private EpochResults read(ProjectState state, OptionalInt number) throws IOException {
        Epoch epoch = number.isPresent() ? numbered(state, number.getAsInt()) : current(state);
        List<StoredSample> samples = number.isPresent()
                ? state.holdings().samplesIn(epoch)
                : state.samples().stream()
                        .filter(sample -> epoch.figures().cells().containsKey(sample.modality()))
                        .toList();
        boolean provisional =
                !epoch.settled() || samples.size() > epoch.sampleFiles().size();
        return new EpochResults(
                state.name(),
                epoch,
                provisional,
                recent.get(epoch, samples, () -> fitter.align(state.name(), epoch, samples)));
    }

    private static Epoch current(ProjectState state) {
        return state.fits()
                .current()
                .orElseThrow(() -> new BadInputException(
                        "project " + state.name() + " has no epoch yet: " + Statuses.detail(state)));
    }

    private static Epoch numbered(ProjectState state, int number) {
        return state.fits().epochs().stream()
                .filter(epoch -> epoch.number() == number)
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        "project %s has no epoch %d to export; it may be pruned, or fitted on a retracted sample"
                                .formatted(state.name(), number)));
    }
}
