package org.cellbraid.actors.projects;

import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.cellbraid.messages.project.ProjectCommand;
import org.cellbraid.messages.project.ProjectEvent;
import org.cellbraid.messages.project.ProjectState;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The three {@link Lane}s of a project's work, and the status that shows them. Only the project's actor touches it. */
final class ProjectWork {
    private static final Logger LOG = LoggerFactory.getLogger(ProjectWork.class);

    record Idle() implements ProjectCommand {}

    private final Lane.Owner owner;
    private final String node;
    private final FitLane fits;
    private final List<Lane> lanes;

    ProjectWork(Lane.Owner owner, String node) {
        this.owner = owner;
        this.node = node;
        Lane placing = new PlacingLane(owner);
        fits = new FitLane(owner, placing);
        lanes = List.of(new NoticeLane(owner), placing, fits);
    }

    /** Takes up what was left before the project came into memory. */
    void resume(ProjectState state) {
        advance(state);
        owner.context().getSelf().tell(new ProjectCommand.Inspect());
    }

    void wantSettled(ProjectState state) {
        fits.wantSettled(state);
        advance(state);
    }

    void advance(ProjectState state) {
        lanes.forEach(lane -> lane.advance(state));
        if (state.sequence() > 0) {
            show(state);
        }
        owner.timers().startSingleTimer(new Idle(), owner.parts().timing().idle());
    }

    private void show(ProjectState state) {
        try {
            owner.parts()
                    .files()
                    .folder(state.name())
                    .writeStatus(
                            Statuses.of(state, isLeft(state), fits.running().isPresent(), node));
        } catch (UncheckedIOException e) {
            LOG.atWarn()
                    .addKeyValue("project", state.name())
                    .log("The status will be written later: {}", e.getMessage());
        }
    }

    /** The event that a finished task leads to; none if it was cancelled. */
    Optional<ProjectEvent> finish(Lane.Finished finished) {
        return lanes.stream()
                .filter(lane -> lane.running().equals(Optional.of(finished.task())))
                .findAny()
                .flatMap(lane -> lane.finish(finished));
    }

    /** Whether anything is running, or will be without a new request. */
    boolean isLeft(ProjectState state) {
        return lanes.stream().anyMatch(lane -> lane.running().isPresent())
                || !state.outbox().unsent().isEmpty()
                || fits.plan(state).isPresent();
    }

    void cancel() {
        lanes.forEach(Lane::cancel);
    }
}
