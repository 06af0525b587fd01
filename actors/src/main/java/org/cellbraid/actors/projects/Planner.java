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
        return state.fits().failures().size() >= MOST_ATTEMPTS
                || state.fits()
                        .lastFailure()
                        .filter(ProjectEvent.Failed::lasting)
                        .isPresent();
    }

    /** @param wantedRevision the revision for which a settled epoch was last requested */
    Optional<Plan> next(ProjectState state, long wantedRevision) {
        if (!state.holdings().canBeAligned()) {
            return Optional.empty();
        }
        if (wantedRevision > state.fits().settledRevision()) {
            return Optional.of(new Plan(true, 0));
        }
        if (!state.fits().failures().isEmpty()) {
            return state.fits()
                    .lastFailure()
                    .filter(failure -> !hasGivenUp(state))
                    .map(failure -> new Plan(
                            true,
                            failure.time()
                                    + RETRY_DELAY.toMillis()
                                            * state.fits().failures().size()));
        }
        Optional<Epoch> current = state.fits().current();
        if (current.isPresent() && current.get().revision() == state.revision()) {
            return current.filter(epoch -> !epoch.settled())
                    .map(epoch -> new Plan(
                            true,
                            state.holdings().changedAt() + timing.settlePause().toMillis()));
        }
        List<StoredSample> arrivals = state.arrivals();
        long waitingSince = arrivals.stream()
                .mapToLong(StoredSample::receivedAt)
                .min()
                .orElse(state.holdings().changedAt());
        long paused = Math.min(
                state.holdings().changedAt() + timing.pause().toMillis(),
                waitingSince + timing.longestWait().toMillis());
        if (current.isEmpty()
                || !canStartFrom(state, current.get())
                || cells(state.samples()) >= 2 * lastSettledCells(state)) {
            return Optional.of(new Plan(true, paused));
        }
        if (arrivals.stream().anyMatch(sample -> state.fits().placed().getOrDefault(sample.file(), false))) {
            return Optional.of(new Plan(true, 0));
        }
        boolean many = cells(arrivals) >= timing.growth() * (cells(state.samples()) - cells(arrivals));
        return Optional.of(new Plan(false, many ? 0 : paused));
    }

    /** The next sample that waits for provisional results, with all its modalities. */
    static List<StoredSample> nextToPlace(ProjectState state) {
        List<StoredSample> waiting = state
                .fits()
                .current()
                .filter(epoch -> canStartFrom(state, epoch))
                .map(state.holdings()::samplesAfter)
                .orElse(List.of())
                .stream()
                .filter(sample -> !state.fits().placed().containsKey(sample.file()))
                .toList();
        return waiting.stream()
                .filter(sample -> sample.name().equals(waiting.get(0).name()))
                .toList();
    }

    /** Whether an arrival has waited the longest wait. */
    boolean isOverdue(ProjectState state, long now) {
        return state.arrivals().stream()
                .anyMatch(sample ->
                        sample.receivedAt() <= now - timing.longestWait().toMillis());
    }

    /** Whether work that started from one state rests on samples or settings that a later state has given up. */
    static boolean isOutdated(ProjectState from, ProjectState now) {
        return from.revision() < now.fits().coldRevision();
    }

    /** The same, or whether the later state has another current epoch, so that the earlier one's files may be deleted. */
    static boolean hasLeftEpoch(ProjectState from, ProjectState now) {
        return isOutdated(from, now) || !from.fits().current().equals(now.fits().current());
    }

    private static boolean canStartFrom(ProjectState state, Epoch epoch) {
        return epoch.revision() >= state.fits().coldRevision()
                && epoch.figures()
                        .cells()
                        .keySet()
                        .equals(state.holdings().cellsByModality().keySet())
                && !epoch.figures().verdict().equals(Verdict.UNSUPPORTED.label());
    }

    private static long lastSettledCells(ProjectState state) {
        return state.fits()
                .lastSettled()
                .map(epoch -> epoch.figures().totalCells())
                .orElse(0L);
    }

    private static long cells(List<StoredSample> samples) {
        return samples.stream().mapToLong(StoredSample::cells).sum();
    }
}
