package org.cellbraid.actors.projects;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import java.util.Optional;
import org.cellbraid.messages.project.Outbox;
import org.cellbraid.messages.project.ProjectEvent;
import org.cellbraid.messages.project.ProjectState;
import org.jspecify.annotations.Nullable;

/** Sends a project's notices. That syncs the journal, so it is also the moment at which unused files can be deleted. */
final class NoticeLane extends Lane {
    /** The last state known to be durable, whose files may be deleted only once a later one is. */
    private @Nullable ProjectState durable;

    NoticeLane(Owner owner) {
        super(owner, "Sending notices", "notices");
    }

    @Override
    void advance(ProjectState state) {
        durable = Objects.requireNonNullElse(durable, state);
        Outbox outbox = state.outbox();
        if (!outbox.unsent().isEmpty() && canStart(0)) {
            start(state, () -> {
                parts.notices().send(outbox.unsent());
                return new ProjectEvent.NoticesSent(outbox.total());
            });
        }
    }

    @Override
    protected void onSuccess(ProjectState from) {
        parts.files().folder(from.name()).release(requireNonNull(durable), from);
        durable = from;
    }

    @Override
    protected Optional<ProjectEvent> onFailure(ProjectState from, Throwable failure) {
        return retryLater(from, failure);
    }
}
