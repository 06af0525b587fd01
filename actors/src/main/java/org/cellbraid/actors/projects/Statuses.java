package org.cellbraid.actors.projects;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.cellbraid.messages.project.Epoch;
import org.cellbraid.messages.project.ProjectState;
import org.cellbraid.messages.status.ProjectStatus;

/** Describes a project's state for people. */
final class Statuses {
    private Statuses() {}

    /** @param fitting whether a fit is running, which it may be again after a failure */
    static ProjectStatus of(ProjectState state, boolean busy, boolean fitting, String node) {
        ProjectStatus.Phase phase = phase(state, fitting);
        Map<String, String> settings = new TreeMap<>(state.settings().options());
        state.settings().files().forEach((name, file) -> settings.put(name, "sha256:" + file.checksum()));
        Set<Integer> exportable =
                state.fits().epochs().stream().map(Epoch::number).collect(Collectors.toSet());
        return new ProjectStatus(
                state.name(),
                phase,
                detail(state, phase),
                busy,
                state.revision(),
                state.fits().settledRevision(),
                state.holdings().cellsByModality(),
                settings,
                state.samples(),
                newestFirst(state.fits().history()).stream()
                        .map(epoch -> new ProjectStatus.EpochStatus(
                                epoch.number(),
                                epoch.settled(),
                                exportable.contains(epoch.number()),
                                epoch.revision(),
                                epoch.figures()))
                        .toList(),
                newestFirst(state.answers().rejections()),
                state.answers().setAside(),
                state.sequence(),
                node);
    }

    /** The state's phase, in a sentence. */
    static String detail(ProjectState state) {
        return detail(state, phase(state, false));
    }

    private static <T> List<T> newestFirst(List<T> oldestFirst) {
        List<T> items = new ArrayList<>(oldestFirst);
        Collections.reverse(items);
        return items;
    }

    private static ProjectStatus.Phase phase(ProjectState state, boolean fitting) {
        if (!state.holdings().canBeAligned()) {
            return ProjectStatus.Phase.WAITING;
        }
        if (Planner.hasGivenUp(state) && !fitting) {
            return ProjectStatus.Phase.FAILED;
        }
        return state.fits()
                .current()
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
                "the fit failed: " + state.fits().lastFailure().orElseThrow().reason();
        };
    }
}
