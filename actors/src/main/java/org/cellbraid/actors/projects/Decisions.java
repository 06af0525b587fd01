package org.cellbraid.actors.projects;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.cellbraid.actors.Tasks;
import org.cellbraid.messages.kafka.Json;
import org.cellbraid.messages.kafka.Notice;
import org.cellbraid.messages.project.Intent;
import org.cellbraid.messages.project.ProjectCommand;
import org.cellbraid.messages.project.ProjectEvent;
import org.cellbraid.messages.project.ProjectState;
import org.cellbraid.messages.project.Standing;
import org.cellbraid.messages.project.StoredSample;
import org.cellbraid.messages.project.StoredSettings;

/** What each request does to a project. A request whose id is known only repeats its outcome. */
record Decisions(ProjectState state, ProjectCommand.Decide request, Standing standing, long now) {
    static ProjectEvent.Answer answer(ProjectState state, ProjectCommand.Decide request, long now) {
        Notice.Receipt known = state.answers().receipts().get(request.id());
        return known != null
                ? new ProjectEvent.Answered(known)
                : new Decisions(state, request, Standing.of(state, request.id(), request.sample()), now).decide();
    }

    /** The requests, set aside before, that this one ends. These events are stored with its answer or not at all. */
    static Stream<ProjectEvent> releases(ProjectState state, ProjectCommand.Decide request) {
        Standing standing = Standing.of(state, request.id(), request.sample());
        return standing.setAside().stream()
                .filter(id -> !standing.answered()
                        && (request.intent() instanceof Intent.Retract || id.equals(request.retried())))
                .map(ProjectEvent.Released::new);
    }

    private ProjectEvent.Answer decide() {
        if (request.intent() instanceof Intent.Submit submit) {
            return submit(submit);
        }
        if (request.intent() instanceof Intent.Reject reject) {
            return rejection(reject.reason());
        }
        if (request.intent() instanceof Intent.SetAside aside) {
            return new ProjectEvent.SetAside(receipt(
                    Notice.Outcome.REJECTED,
                    "set aside: " + aside.reason()
                            + ". Its files are kept; once the cause is gone, run 'cellbraid submit --retry'"));
        }
        if (!standing.namesakes().isEmpty()) {
            return new ProjectEvent.Retracted(receipt(Notice.Outcome.STORED, ""));
        }
        return standing.setAside().isEmpty()
                ? rejection("the project has no sample named '" + request.sample() + "'")
                : new ProjectEvent.Answered(receipt(Notice.Outcome.STORED, ""));
    }

    private ProjectEvent.Answer submit(Intent.Submit submit) {
        List<StoredSample> added = new ArrayList<>();
        for (StoredSample sample : submit.samples()) {
            Optional<StoredSample> namesake = standing.namesakeOf(sample);
            if (namesake.isEmpty()) {
                added.add(sample);
            } else if (!namesake.get().checksum().equals(sample.checksum())) {
                return rejection("the project has other %s data named '%s'; retract that first, or choose another name"
                        .formatted(sample.modality(), sample.name()));
            }
        }
        StoredSettings settings = state.settings().with(submit.settings());
        return added.isEmpty() && settings.equals(state.settings())
                ? new ProjectEvent.Answered(receipt(Notice.Outcome.DUPLICATE, ""))
                : new ProjectEvent.Accepted(receipt(Notice.Outcome.STORED, ""), added, settings);
    }

    private ProjectEvent.Answer rejection(String reason) {
        return new ProjectEvent.Answered(receipt(Notice.Outcome.REJECTED, reason));
    }

    private Notice.Receipt receipt(Notice.Outcome outcome, String reason) {
        return new Notice.Receipt(
                Json.VERSION, state.name(), request.id(), request.sample(), outcome, Tasks.brief(reason), now);
    }
}
