package org.cellbraid.actors.projects;

import java.util.List;
import java.util.stream.Stream;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.PreRestart;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.persistence.typed.PersistenceId;
import org.apache.pekko.persistence.typed.RecoveryCompleted;
import org.apache.pekko.persistence.typed.javadsl.CommandHandler;
import org.apache.pekko.persistence.typed.javadsl.Effect;
import org.apache.pekko.persistence.typed.javadsl.EffectBuilder;
import org.apache.pekko.persistence.typed.javadsl.EventHandler;
import org.apache.pekko.persistence.typed.javadsl.EventSourcedBehavior;
import org.apache.pekko.persistence.typed.javadsl.SignalHandler;
import org.cellbraid.actors.ServiceMetrics;
import org.cellbraid.actors.Supervision;
import org.cellbraid.actors.Timing;
import org.cellbraid.actors.Watchdog;
import org.cellbraid.actors.kafka.NoticeSender;
import org.cellbraid.actors.store.Disk;
import org.cellbraid.actors.store.ProjectFiles;
import org.cellbraid.messages.project.ProjectCommand;
import org.cellbraid.messages.project.ProjectEvent;
import org.cellbraid.messages.project.ProjectState;
import org.cellbraid.messages.project.Standing;

/**
 * One project, as an event-sourced entity. It turns requests and finished work into events; after each event, and after
 * recovery, its {@link ProjectWork} starts whatever the state then calls for. A crash thus costs only recomputation.
 */
public final class Project extends EventSourcedBehavior<ProjectCommand, ProjectEvent, ProjectState> {
    /** Projects write their status file themselves, so they have threads that may block. */
    public static final DispatcherSelector DISPATCHER = DispatcherSelector.fromConfig("cellbraid.dispatchers.projects");

    public record Parts(
            Timing timing,
            ProjectFiles files,
            Fitter fitter,
            NoticeSender notices,
            Disk disk,
            Watchdog watchdog,
            ServiceMetrics metrics) {}

    /** Where a project is held, and how it asks to be stopped, and to be started again. */
    public record Home(String node, Runnable leave, Runnable wake) {}

    private final String name;
    private final Parts parts;
    private final Home home;
    private final EventReporter reporter;
    private final ProjectWork work;

    public static Behavior<ProjectCommand> create(String name, Parts parts, Home home) {
        return Supervision.withBackoff(
                "project",
                parts.metrics(),
                () -> Behaviors.withTimers(timers -> Behaviors.setup(context -> new Project(
                        name, parts, home, new ProjectWork(new Lane.Owner(context, timers, parts), home.node())))));
    }

    private Project(String name, Parts parts, Home home, ProjectWork work) {
        super(PersistenceId.ofUniqueId(name));
        this.name = name;
        this.parts = parts;
        this.home = home;
        this.work = work;
        reporter = new EventReporter(parts.metrics());
    }

    @Override
    public ProjectState emptyState() {
        return ProjectState.empty(name);
    }

    @Override
    public EventHandler<ProjectState, ProjectEvent> eventHandler() {
        return ProjectState::after;
    }

    @Override
    public SignalHandler<ProjectState> signalHandler() {
        return newSignalHandlerBuilder()
                .onSignal(RecoveryCompleted.instance(), state -> {
                    parts.files().folder(name).sweep(state);
                    work.resume(state);
                })
                .onSignal(PreRestart.instance(), state -> work.cancel())
                .onSignal(PostStop.instance(), state -> work.cancel())
                .build();
    }

    @Override
    public CommandHandler<ProjectCommand, ProjectEvent, ProjectState> commandHandler() {
        return newCommandHandlerBuilder()
                .forAnyState()
                .onCommand(ProjectCommand.Decide.class, this::onRequest)
                .onCommand(
                        ProjectCommand.LookUp.class,
                        (state, look) -> Effect().reply(look.replyTo(), Standing.of(state, look.id(), look.sample())))
                .onCommand(ProjectCommand.Inspect.class, (state, inspect) -> discardDamaged(state))
                .onCommand(ProjectCommand.Settle.class, this::onSettle)
                .onCommand(
                        ProjectCommand.Wake.class,
                        (state, wake) -> Effect().none().thenRun(work::advance))
                .onCommand(Lane.Finished.class, this::onFinished)
                .onCommand(ProjectWork.Idle.class, (state, idle) -> onIdle(state))
                .onCommand(ProjectCommand.Stop.class, (state, stop) -> onStop(state))
                .build();
    }

    private Effect<ProjectEvent, ProjectState> onRequest(ProjectState state, ProjectCommand.Decide request) {
        ProjectEvent.Answer answer = Decisions.answer(state, request, System.currentTimeMillis());
        return record(
                        state,
                        Stream.concat(Stream.of(answer), Decisions.releases(state, request))
                                .toList())
                .thenRun(() -> reporter.reportRejection(state, request.intent(), answer.receipt()))
                .thenReply(request.replyTo(), after -> Standing.of(after, request.id(), request.sample()));
    }

    private Effect<ProjectEvent, ProjectState> onSettle(ProjectState state, ProjectCommand.Settle settle) {
        return discardDamaged(state)
                .thenRun(work::wantSettled)
                .thenReply(settle.replyTo(), after -> Standing.of(after, "", ""));
    }

    private EffectBuilder<ProjectEvent, ProjectState> discardDamaged(ProjectState state) {
        List<ProjectEvent> discarded = Damage.ofEpochs(state, parts.files());
        return discarded.isEmpty() ? Effect().none() : record(state, discarded).thenRun(work::wantSettled);
    }

    private Effect<ProjectEvent, ProjectState> onFinished(ProjectState state, Lane.Finished finished) {
        return work.finish(finished)
                .map(event -> record(state, List.of(event)))
                .orElseGet(() -> Effect().none().thenRun(work::advance));
    }

    private Effect<ProjectEvent, ProjectState> onIdle(ProjectState state) {
        return work.isLeft(state)
                ? Effect().none()
                : Effect().none().thenRun(() -> home.leave().run());
    }

    private Effect<ProjectEvent, ProjectState> onStop(ProjectState state) {
        // Work that came between asking to leave and being told to.
        if (work.isLeft(state)) {
            home.wake().run();
        }
        return Effect().stop();
    }

    private EffectBuilder<ProjectEvent, ProjectState> record(ProjectState before, List<ProjectEvent> events) {
        return Effect().persist(events).thenRun((ProjectState after) -> {
            events.forEach(event -> reporter.report(before, event));
            work.advance(after);
        });
    }
}
