package org.cellbraid.actors.projects;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.cellbraid.actors.Timing;
import org.cellbraid.messages.project.Epoch;
import org.cellbraid.messages.project.ProjectEvent;
import org.cellbraid.messages.project.ProjectState;
import org.cellbraid.messages.project.StoredSample;
import org.cellbraid.solvers.method.Verdict;

/**
 * Decides, from a project's state alone, which fit comes next and when.
 *
 * <ul>
 *   <li>A cold fit is due when there is no model to start from: at first, after a retraction or a change of settings,
 *       for a new modality or a novel population, and when the project has doubled.
 *   <li>Other arrivals get a warm fit: at once if they are many, and otherwise when they pause.
 *   <li>A warm epoch is followed by a cold one after a long pause.
 *   <li>No arrival waits longer than the longest wait, however steadily others follow.
 * </ul>
 */
record Planner(Timing timing) {
    private static final int MOST_ATTEMPTS = 3;
    private static final Duration RETRY_DELAY = Duration.ofSeconds(2);

    /** @param dueAt in milliseconds since 1970 */
    record Plan(boolean cold, long dueAt) {}

    /** Whether fits have failed so that only a change, or a request, starts another. */
    static boolean hasGivenUp(ProjectState state) {
        return state.failures().size() >= MOST_ATTEMPTS
                || state.lastFailure().filter(ProjectEvent.Failed::lasting).isPresent();
    }

    /** The latest revision that an exportable settled epoch covers. */
    static long settledRevision(ProjectState state) {
        return state.epochs().stream()
                .filter(Epoch::settled)
                .mapToLong(Epoch::revision)
                .max()
                .orElse(0);
    }

    /** @param wantedRevision the revision for which a settled epoch was last requested */
    Optional<Plan> next(ProjectState state, long wantedRevision) {
        if (state.cellsByModality().size() < 2) {
            return Optional.empty();
        }
        if (wantedRevision > settledRevision(state)) {
            return Optional.of(new Plan(true, 0));
        }
        if (!state.failures().isEmpty()) {
            return state.lastFailure()
                    .filter(failure -> !hasGivenUp(state))
                    .map(failure -> new Plan(
                            true,
                            failure.time()
                                    + RETRY_DELAY.toMillis() * state.failures().size()));
        }
        Optional<Epoch> current = state.currentEpoch();
        if (current.isPresent() && current.get().revision() == state.revision()) {
            return current.filter(epoch -> !epoch.settled())
                    .map(epoch -> new Plan(
                            true, state.changedAt() + timing.settlePause().toMillis()));
        }
        List<StoredSample> arrivals = current.map(state::samplesAfter).orElse(state.samples());
        long waitingSince =
                arrivals.stream().mapToLong(StoredSample::receivedAt).min().orElse(state.changedAt());
        long paused = Math.min(
                state.changedAt() + timing.pause().toMillis(),
                waitingSince + timing.longestWait().toMillis());
        if (current.isEmpty()
                || !canStartFrom(state, current.get())
                || cells(state.samples()) >= 2 * lastSettledCells(state)) {
            return Optional.of(new Plan(true, paused));
        }
        if (arrivals.stream().anyMatch(sample -> state.placed().getOrDefault(sample.file(), false))) {
            return Optional.of(new Plan(true, 0));
        }
        boolean many = cells(arrivals) >= timing.growth() * (cells(state.samples()) - cells(arrivals));
        return Optional.of(new Plan(false, many ? 0 : paused));
    }

    /** The next sample that waits for provisional results, with all its modalities. */
    static List<StoredSample> nextToPlace(ProjectState state) {
        List<StoredSample> waiting = state
                .currentEpoch()
                .filter(epoch -> canStartFrom(state, epoch))
                .map(state::samplesAfter)
                .orElse(List.of())
                .stream()
                .filter(sample -> !state.placed().containsKey(sample.file()))
                .toList();
        return waiting.stream()
                .filter(sample -> sample.name().equals(waiting.get(0).name()))
                .toList();
    }

    private static boolean canStartFrom(ProjectState state, Epoch epoch) {
        return epoch.revision() >= state.coldRevision()
                && epoch.cells().keySet().equals(state.cellsByModality().keySet())
                && !epoch.verdict().equals(Verdict.UNSUPPORTED.label());
    }

    private static long lastSettledCells(ProjectState state) {
        return state.history().stream()
                .filter(Epoch::settled)
                .reduce((earlier, later) -> later)
                .map(epoch -> epoch.cells().values().stream()
                        .mapToLong(Integer::longValue)
                        .sum())
                .orElse(0L);
    }

    private static long cells(List<StoredSample> samples) {
        return samples.stream().mapToLong(StoredSample::cells).sum();
    }
}
