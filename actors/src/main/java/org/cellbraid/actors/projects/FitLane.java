package org.cellbraid.actors.projects;

import java.util.Optional;
import org.cellbraid.actors.Fault;
import org.cellbraid.actors.Tasks;
import org.cellbraid.messages.project.ProjectEvent;
import org.cellbraid.messages.project.ProjectState;

/** Fits a project's epochs, when the {@link Planner} says so. */
final class FitLane extends Lane {
    private final Planner planner;
    private final Lane placing;

    /** The revision for which a settled epoch was last requested. */
    private long wantedRevision;

    private boolean runningCold;

    FitLane(Owner owner, Lane placing) {
        super(owner, "The fit", "fits");
        this.placing = placing;
        planner = new Planner(parts.timing());
    }

    void wantSettled(ProjectState state) {
        wantedRevision = state.holdings().canBeAligned() ? state.revision() : 0;
    }

    Optional<Planner.Plan> plan(ProjectState state) {
        return planner.next(state, wantedRevision);
    }

    @Override
    void advance(ProjectState state) {
        boolean tooWarm = !runningCold && wantedRevision > state.fits().settledRevision();
        if (running()
                .filter(task -> tooWarm || Planner.isOutdated(task.from(), state))
                .isPresent()) {
            cancel();
        }
        Optional<Planner.Plan> plan = plan(state).filter(next -> next.cold() || !awaitsPlacement(state));
        if (plan.isPresent() && canStart(plan.get().dueAt())) {
            boolean cold = plan.get().cold();
            runningCold = cold;
            startWatched(
                    state,
                    () -> new ProjectEvent.Published(
                            parts.fitter().fit(state, cold), parts.timing().keptEpochs()));
        }
    }

    /** A placement says whether the basis can be kept, so a warm fit waits for it, for as long as arrivals may wait. */
    private boolean awaitsPlacement(ProjectState state) {
        return placing.running().isPresent() && !planner.isOverdue(state, System.currentTimeMillis());
    }

    @Override
    protected Optional<ProjectEvent> onFailure(ProjectState from, Throwable failure) {
        Fault fault = Fault.of(failure);
        String reason = fault == Fault.DAMAGE ? Damage.explain(from, failure) : Tasks.describe(failure);
        parts.metrics().damaged(fault == Fault.DAMAGE ? 1 : 0);
        wantedRevision = wantedRevision > from.revision() ? wantedRevision : 0;
        return Optional.of(new ProjectEvent.Failed(
                from.revision(), Tasks.brief(reason), fault != Fault.OWN, System.currentTimeMillis()));
    }
}
