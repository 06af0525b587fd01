package org.cellbraid.actors.projects;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.cellbraid.messages.kafka.Json;
import org.cellbraid.messages.kafka.Notice;
import org.cellbraid.messages.project.ProjectCommand;
import org.cellbraid.messages.project.ProjectEvent;
import org.cellbraid.messages.project.ProjectState;
import org.cellbraid.messages.project.StoredSample;
import org.cellbraid.messages.project.StoredSettings;

/** What each request does to a project. A request whose id is known only repeats its outcome. */
final class Decisions {
    private Decisions() {}

    static ProjectEvent submit(ProjectState state, ProjectCommand.Submit request, long now) {
        return unlessKnown(state, request.id(), () -> {
            List<StoredSample> added = new ArrayList<>();
            for (StoredSample sample : request.samples()) {
                Optional<StoredSample> namesake = state.samples().stream()
                        .filter(stored -> stored.name().equals(sample.name())
                                && stored.modality().equals(sample.modality()))
                        .findFirst();
                if (namesake.isEmpty()) {
                    added.add(sample);
                } else if (!namesake.get().checksum().equals(sample.checksum())) {
                    String reason =
                            "the project has other %s data named '%s'; retract that first, or choose another name"
                                    .formatted(sample.modality(), sample.name());
                    return rejection(state, request.id(), request.sample(), reason, now);
                }
            }
            StoredSettings settings = state.settings().with(request.settings());
            return added.isEmpty() && settings.equals(state.settings())
                    ? new ProjectEvent.Answered(
                            receipt(state, request.id(), request.sample(), Notice.Outcome.DUPLICATE, "", now))
                    : new ProjectEvent.Accepted(
                            receipt(state, request.id(), request.sample(), Notice.Outcome.STORED, "", now),
                            added,
                            settings);
        });
    }

    static ProjectEvent retract(ProjectState state, ProjectCommand.Retract request, long now) {
        return unlessKnown(
                state,
                request.id(),
                () -> state.samples().stream().anyMatch(sample -> sample.name().equals(request.sample()))
                        ? new ProjectEvent.Retracted(
                                receipt(state, request.id(), request.sample(), Notice.Outcome.STORED, "", now))
                        : rejection(
                                state,
                                request.id(),
                                request.sample(),
                                "the project has no sample named '" + request.sample() + "'",
                                now));
    }

    static ProjectEvent reject(ProjectState state, ProjectCommand.Reject request, long now) {
        return unlessKnown(
                state, request.id(), () -> rejection(state, request.id(), request.sample(), request.reason(), now));
    }

    private static ProjectEvent unlessKnown(ProjectState state, String id, Supplier<ProjectEvent> decision) {
        Notice.Receipt known = state.receipts().get(id);
        return known != null ? new ProjectEvent.Answered(known) : decision.get();
    }

    private static ProjectEvent rejection(ProjectState state, String id, String sample, String reason, long now) {
        return new ProjectEvent.Answered(receipt(state, id, sample, Notice.Outcome.REJECTED, reason, now));
    }

    private static Notice.Receipt receipt(
            ProjectState state, String id, String sample, Notice.Outcome outcome, String reason, long now) {
        return new Notice.Receipt(Json.VERSION, state.name(), id, sample, outcome, reason, now);
    }
}
