package org.cellbraid.actors.projects;

import static java.util.Objects.requireNonNull;

import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.TimerScheduler;
import org.cellbraid.actors.Fault;
import org.cellbraid.actors.Supervision;
import org.cellbraid.actors.Tasks;
import org.cellbraid.messages.project.ProjectCommand;
import org.cellbraid.messages.project.ProjectEvent;
import org.cellbraid.messages.project.ProjectState;
import org.cellbraid.messages.project.StoredSample;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The work that a project has running: at most one fit, one placement and one sending of notices. It belongs to the
 * project's actor, and only that actor's thread touches it.
 */
final class ProjectWork {
    private static final Logger LOG = LoggerFactory.getLogger(ProjectWork.class);

    private enum Kind {
        FIT,
        PLACE,
        SEND
    }

    /** @param from the state that the work started from */
    private record Running(CompletableFuture<ProjectEvent> result, ProjectState from, boolean cold) {}

    record Finished(
            Kind kind,
            Running running,
            @Nullable ProjectEvent event,
            @Nullable Throwable failure) implements ProjectCommand {}

    record Idle() implements ProjectCommand {}

    private final ActorContext<ProjectCommand> context;
    private final TimerScheduler<ProjectCommand> timers;
    private final Project.Parts parts;
    private final Project.Home home;
    private final Planner planner;
    private final Map<Kind, Running> running = new EnumMap<>(Kind.class);
    private long wantedRevision;
    /** When work of each kind may start again, after an outage stopped it. */
    private final Map<Kind, Long> notBefore = new EnumMap<>(Kind.class);

    private Duration retryDelay = Supervision.LEAST_BACKOFF;

    /** The revision at which a placement failed. A fit then reads the same files, and reports what is wrong. */
    private long unplaceableRevision = -1;

    /** The last state known to be durable, whose files may be deleted only once a later one is. */
    private @Nullable ProjectState durable;

    ProjectWork(
            ActorContext<ProjectCommand> context,
            TimerScheduler<ProjectCommand> timers,
            Project.Parts parts,
            Project.Home home) {
        this.context = context;
        this.timers = timers;
        this.parts = parts;
        this.home = home;
        planner = new Planner(parts.timing());
    }

    void inspect() {
        context.getSelf().tell(new ProjectCommand.Inspect());
    }

    void wantSettled(ProjectState state) {
        wantedRevision = state.cellsByModality().size() < 2 ? 0 : state.revision();
        advance(state);
    }

    /** Starts what is due, cancels what is superseded, and sets a timer for what is due later. */
    void advance(ProjectState state) {
        durable = Objects.requireNonNullElse(durable, state);
        Running fit = running.get(Kind.FIT);
        if (fit != null
                && (fit.from().revision() < state.coldRevision()
                        || (!fit.cold() && wantedRevision > Planner.settledRevision(state)))) {
            running.remove(Kind.FIT);
            fit.result().cancel(true);
        }
        send(state);
        place(state);
        fit(state);
        if (state.sequence() > 0) {
            show(state);
        }
        timers.startSingleTimer(new Idle(), parts.timing().idle());
    }

    private void show(ProjectState state) {
        try {
            parts.files()
                    .folder(state.name())
                    .writeStatus(Statuses.of(state, isLeft(state), running.containsKey(Kind.FIT), home.node()));
        } catch (UncheckedIOException e) {
            LOG.atWarn()
                    .addKeyValue("project", state.name())
                    .log("The status will be written later: {}", e.getMessage());
        }
    }

    private boolean canStart(Kind kind) {
        long wait = notBefore.getOrDefault(kind, 0L) - System.currentTimeMillis();
        if (wait > 0) {
            timers.startSingleTimer(kind, new ProjectCommand.Wake(), Duration.ofMillis(wait));
        }
        return wait <= 0 && !running.containsKey(kind);
    }

    /** Wraps work that writes much and may exhaust the heap. */
    private Callable<ProjectEvent> watched(Callable<ProjectEvent> work) {
        Duration limit = context.getSystem().settings().config().getDuration("cellbraid.epochs.time-limit");
        return () -> {
            parts.disk().requireRoom(0);
            return parts.watchdog().run(work, limit);
        };
    }

    private void send(ProjectState state) {
        if (!state.unsent().isEmpty() && canStart(Kind.SEND)) {
            start(Kind.SEND, "notices", state, false, () -> {
                parts.notices().send(state.unsent());
                return new ProjectEvent.NoticesSent(
                        state.sent() + state.unsent().size());
            });
        }
    }

    private void place(ProjectState state) {
        List<StoredSample> next = Planner.nextToPlace(state);
        if (!next.isEmpty() && canStart(Kind.PLACE) && state.revision() != unplaceableRevision) {
            start(
                    Kind.PLACE,
                    "placing",
                    state,
                    false,
                    watched(() -> parts.fitter().place(state, next)));
        }
    }

    private void fit(ProjectState state) {
        Optional<Planner.Plan> plan = planner.next(state, wantedRevision);
        // A placement says whether the basis can be kept, so a warm fit waits for it, for as long as arrivals may wait.
        if (plan.isEmpty()
                || !canStart(Kind.FIT)
                || (!plan.get().cold() && running.containsKey(Kind.PLACE) && !isOverdue(state))) {
            return;
        }
        long delay = plan.get().dueAt() - System.currentTimeMillis();
        boolean cold = plan.get().cold();
        if (delay > 0) {
            timers.startSingleTimer(Kind.FIT, new ProjectCommand.Wake(), Duration.ofMillis(delay));
        } else {
            start(
                    Kind.FIT,
                    "fits",
                    state,
                    cold,
                    watched(() -> new ProjectEvent.Published(
                            parts.fitter().fit(state, cold), parts.timing().keptEpochs())));
        }
    }

    private boolean isOverdue(ProjectState state) {
        long earliest =
                System.currentTimeMillis() - parts.timing().longestWait().toMillis();
        return state.currentEpoch().map(state::samplesAfter).orElse(List.of()).stream()
                .anyMatch(sample -> sample.receivedAt() <= earliest);
    }

    private void start(Kind kind, String dispatcher, ProjectState state, boolean cold, Callable<ProjectEvent> work) {
        Running task = new Running(Tasks.start(Tasks.dispatcher(context.getSystem(), dispatcher), work), state, cold);
        running.put(kind, task);
        context.pipeToSelf(task.result(), (event, failure) -> new Finished(kind, task, event, failure));
    }

    /** The event that finished work leads to; none if the work was superseded, or is simply tried again. */
    Optional<ProjectEvent> finish(Finished finished, ProjectState state) {
        ProjectState from = finished.running().from();
        if (!running.remove(finished.kind(), finished.running())) {
            return Optional.empty();
        }
        Throwable failure = finished.failure();
        if (failure == null && finished.kind() == Kind.SEND) {
            // Sending synced the journal, so no loss of power can bring back a state that needs these files.
            parts.files().folder(state.name()).release(requireNonNull(durable), from);
            durable = from;
        }
        if (failure == null) {
            if (notBefore.remove(finished.kind()) != null) {
                retryDelay = Supervision.LEAST_BACKOFF;
            }
            boolean outdated = finished.kind() == Kind.PLACE && from.revision() < state.coldRevision();
            return Optional.ofNullable(finished.event()).filter(event -> !outdated);
        }
        return fail(finished.kind(), from, Tasks.cause(failure));
    }

    private Optional<ProjectEvent> fail(Kind kind, ProjectState from, Throwable failure) {
        Fault fault = Fault.of(failure);
        String reason = fault == Fault.DAMAGE ? Damage.explain(from, failure) : Tasks.describe(failure);
        var log = LOG.atWarn().addKeyValue("project", from.name());
        if (kind == Kind.SEND || fault == Fault.OUTAGE) {
            log.log("{} will be tried again: {}", kind, reason);
            notBefore.put(kind, System.currentTimeMillis() + retryDelay.toMillis());
            retryDelay = Collections.min(List.of(retryDelay.multipliedBy(2), Supervision.MOST_BACKOFF));
            return Optional.empty();
        }
        if (fault == Fault.OWN) {
            log.setCause(failure).log("{} failed", kind);
        }
        if (kind == Kind.PLACE) {
            unplaceableRevision = from.revision();
            inspect();
            return Optional.empty();
        }
        parts.metrics().damaged(fault == Fault.DAMAGE ? 1 : 0);
        wantedRevision = wantedRevision > from.revision() ? wantedRevision : 0;
        return Optional.of(new ProjectEvent.Failed(
                from.revision(), Tasks.brief(reason), fault != Fault.OWN, System.currentTimeMillis()));
    }

    /** Whether anything is running, or will be without a new request. */
    boolean isLeft(ProjectState state) {
        return !running.isEmpty()
                || !state.unsent().isEmpty()
                || planner.next(state, wantedRevision).isPresent();
    }

    void leaveIfIdle(ProjectState state) {
        if (!isLeft(state)) {
            home.leave().run();
        }
    }

    void cancel() {
        running.values().forEach(task -> task.result().cancel(true));
    }
}
