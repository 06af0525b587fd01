package org.cellbraid.actors.projects;

import java.util.Comparator;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.cellbraid.messages.kafka.Notice;
import org.cellbraid.messages.project.Epoch;
import org.cellbraid.messages.project.ProjectState;
import org.cellbraid.messages.status.ProjectStatus;

/** Describes a project's state for people. */
public final class Statuses {
    private static final int SHOWN_REJECTIONS = 50;

    private Statuses() {}

    /** @param fitting whether a fit is running, which it may be again after a failure */
    static ProjectStatus of(ProjectState state, boolean busy, boolean fitting) {
        return of(state, busy, fitting, "");
    }

    static ProjectStatus of(ProjectState state, boolean busy, boolean fitting, String node) {
        ProjectStatus.Phase phase = phase(state, fitting);
        Map<String, String> settings = new TreeMap<>(state.settings().options());
        state.settings().files().forEach((name, file) -> settings.put(name, "sha256:" + file.checksum()));
        Set<Integer> exportable = state.epochs().stream().map(Epoch::number).collect(Collectors.toSet());
        return new ProjectStatus(
                state.name(),
                phase,
                detail(state, phase),
                busy,
                state.revision(),
                Planner.settledRevision(state),
                state.cellsByModality(),
                settings,
                state.samples(),
                state.history().stream()
                        .sorted(Comparator.comparingInt(Epoch::number).reversed())
                        .map(epoch -> ProjectStatus.EpochStatus.of(epoch, exportable.contains(epoch.number())))
                        .toList(),
                state.receipts().values().stream()
                        .filter(receipt -> receipt.outcome() == Notice.Outcome.REJECTED)
                        .sorted(Comparator.comparingLong(Notice.Receipt::time).reversed())
                        .limit(SHOWN_REJECTIONS)
                        .toList(),
                state.setAside(),
                state.sequence(),
                node);
    }

    private static ProjectStatus.Phase phase(ProjectState state, boolean fitting) {
        if (state.cellsByModality().size() < 2) {
            return ProjectStatus.Phase.WAITING;
        }
        if (Planner.hasGivenUp(state) && !fitting) {
            return ProjectStatus.Phase.FAILED;
        }
        return state.currentEpoch()
                .filter(epoch -> epoch.revision() == state.revision())
                .map(epoch -> epoch.settled() ? ProjectStatus.Phase.SETTLED : ProjectStatus.Phase.PROVISIONAL)
                .orElse(ProjectStatus.Phase.ALIGNING);
    }

    private static String detail(ProjectState state, ProjectStatus.Phase phase) {
        return switch (phase) {
            case WAITING ->
                state.samples().isEmpty()
                        ? "waiting for samples"
                        : "waiting for a second modality; so far there is only "
                                + state.samples().get(0).modality();
            case ALIGNING -> "the latest changes are being aligned";
            case PROVISIONAL -> "every sample is aligned; a settled epoch follows when arrivals pause";
            case SETTLED -> "every sample is in a settled epoch";
            case FAILED ->
                "the fit failed: " + state.lastFailure().orElseThrow().reason();
        };
    }
}
