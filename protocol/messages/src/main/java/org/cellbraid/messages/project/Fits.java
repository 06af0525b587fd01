package org.cellbraid.messages.project;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/**
 * What has come of a project's fits and placements.
 *
 * @param epochs those that can be exported, oldest first
 * @param history the latest epochs, exportable or not
 * @param coldRevision the last revision after which an earlier model is no start: a retraction or a change of settings
 * @param placed the files of the samples that were placed and are in no epoch yet, and whether each was novel
 * @param failures of fits since the last change or epoch
 */
public record Fits(
        List<Epoch> epochs,
        List<Epoch> history,
        long coldRevision,
        PMap<String, Boolean> placed,
        List<ProjectEvent.Failed> failures) {
    static final Fits NONE = new Fits(List.of(), List.of(), 0, HashTreePMap.empty(), List.of());

    private static final int HISTORY = 100;

    public Optional<Epoch> current() {
        return Lists.last(epochs);
    }

    public int nextNumber() {
        return Lists.last(history).map(Epoch::number).orElse(0) + 1;
    }

    /** The latest settled epoch, exportable or not. */
    public Optional<Epoch> lastSettled() {
        return Lists.last(Lists.without(history, epoch -> !epoch.settled()));
    }

    /** The latest revision that an exportable settled epoch covers. */
    public long settledRevision() {
        return epochs.stream()
                .filter(Epoch::settled)
                .mapToLong(Epoch::revision)
                .max()
                .orElse(0);
    }

    public Optional<ProjectEvent.Failed> lastFailure() {
        return Lists.last(failures);
    }

    Fits after(ProjectEvent event, Holdings before, Holdings now) {
        if (event instanceof ProjectEvent.Accepted) {
            long cold = now.settings().equals(before.settings()) ? coldRevision : now.revision();
            return new Fits(epochs, history, cold, placed, List.of());
        }
        if (event instanceof ProjectEvent.Retracted) {
            List<Epoch> whole = Lists.without(
                    epochs,
                    epoch -> now.samplesIn(epoch).size() < epoch.sampleFiles().size());
            return new Fits(whole, history, now.revision(), placed, List.of());
        }
        if (event instanceof ProjectEvent.Discarded discarded) {
            List<Epoch> sound = Lists.without(epochs, epoch -> epoch.number() == discarded.epoch());
            long cold = Lists.last(sound).equals(current()) ? coldRevision : now.revision();
            return new Fits(sound, history, cold, placed, failures);
        }
        if (event instanceof ProjectEvent.Placed done) {
            Map<String, Boolean> novel =
                    done.sampleFiles().stream().collect(Collectors.toMap(file -> file, file -> done.novel()));
            return new Fits(epochs, history, coldRevision, placed.plusAll(novel), failures);
        }
        if (event instanceof ProjectEvent.Published published) {
            List<Epoch> epoch = List.of(published.epoch());
            return new Fits(
                    Lists.latest(Lists.plus(epochs, epoch), published.kept()),
                    Lists.latest(Lists.plus(history, epoch), HISTORY),
                    coldRevision,
                    placed.minusAll(published.epoch().sampleFiles()),
                    List.of());
        }
        if (event instanceof ProjectEvent.Failed failed && failed.revision() == now.revision()) {
            return new Fits(epochs, history, coldRevision, placed, Lists.plus(failures, List.of(failed)));
        }
        return this;
    }
}
