package org.cellbraid.actors.projects;

import java.util.List;
import java.util.Optional;
import org.cellbraid.messages.project.ProjectCommand;
import org.cellbraid.messages.project.ProjectEvent;
import org.cellbraid.messages.project.ProjectState;
import org.cellbraid.messages.project.StoredSample;

/** Takes each new sample through the current epoch. */
final class PlacingLane extends Lane {
    /** The revision at which a placement failed. A fit then reads the same files, and reports what is wrong. */
    private long failedRevision = -1;

    PlacingLane(Owner owner) {
        super(owner, "Placing a sample", "placing");
    }

    @Override
    void advance(ProjectState state) {
        // A new epoch either holds the sample, or is the one to place it through.
        if (running().filter(task -> Planner.hasLeftEpoch(task.from(), state)).isPresent()) {
            cancel();
        }
        List<StoredSample> next = Planner.nextToPlace(state);
        if (!next.isEmpty() && state.revision() != failedRevision && canStart(0)) {
            startWatched(state, () -> parts.fitter().place(state, next));
        }
    }

    @Override
    protected Optional<ProjectEvent> onFailure(ProjectState from, Throwable failure) {
        failedRevision = from.revision();
        tell(new ProjectCommand.Inspect());
        return Optional.empty();
    }
}
