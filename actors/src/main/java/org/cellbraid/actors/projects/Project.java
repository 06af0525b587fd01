package org.cellbraid.actors.projects;

import java.util.List;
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
import org.cellbraid.actors.store.ProjectFolder;
import org.cellbraid.messages.kafka.Notice;
import org.cellbraid.messages.project.Epoch;
import org.cellbraid.messages.project.Intent;
import org.cellbraid.messages.project.ProjectCommand;
import org.cellbraid.messages.project.ProjectEvent;
import org.cellbraid.messages.project.ProjectState;
import org.cellbraid.messages.project.Standing;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One project, as an event-sourced entity. It turns requests and finished work into events; after each event, and after
 * recovery, its {@link ProjectWork} starts whatever the state then calls for. A crash thus costs only recomputation.
 */
public final class Project extends EventSourcedBehavior<ProjectCommand, ProjectEvent, ProjectState> {
    /** Projects write their status file themselves, so they have threads that may block. */
    public static final DispatcherSelector DISPATCHER = DispatcherSelector.fromConfig("cellbraid.dispatchers.projects");

    private static final Logger LOG = LoggerFactory.getLogger(Project.class);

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
    private final ProjectFolder folder;
    private final ProjectWork work;

    public static Behavior<ProjectCommand> create(String name, Parts parts, Home home) {
        return Supervision.withBackoff(
                "project",
                parts.metrics(),
                () -> Behaviors.withTimers(timers -> Behaviors.setup(
                        context -> new Project(name, parts, home, new ProjectWork(context, timers, parts, home)))));
    }

    private Project(String name, Parts parts, Home home, ProjectWork work) {
        super(PersistenceId.ofUniqueId(name));
        this.name = name;
        this.parts = parts;
        this.home = home;
        this.work = work;
        folder = parts.files().folder(name);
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
                    folder.sweep(state);
                    work.advance(state);
                    work.inspect();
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
                .onCommand(ProjectWork.Finished.class, this::onFinished)
                .onCommand(
                        ProjectWork.Idle.class, (state, idle) -> Effect().none().thenRun(() -> work.leaveIfIdle(state)))
                .onCommand(ProjectCommand.Stop.class, (state, stop) -> onStop(state))
                .build();
    }

    private Effect<ProjectEvent, ProjectState> onRequest(ProjectState state, ProjectCommand.Decide request) {
        List<ProjectEvent> events = Decisions.of(state, request, now());
        // Ingestion counts the rejections that it decides itself.
        if (!(request.intent() instanceof Intent.Reject)
                && events.get(0) instanceof ProjectEvent.Answered answered
                && answered.receipt().outcome() == Notice.Outcome.REJECTED
                && !state.receipts().containsKey(request.id())) {
            parts.metrics().rejected(ServiceMetrics.Rejection.CONFLICT, 1);
        }
        return record(state, events)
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

    private Effect<ProjectEvent, ProjectState> onFinished(ProjectState state, ProjectWork.Finished finished) {
        return work.finish(finished, state)
                .map(event -> record(state, List.of(event)))
                .orElseGet(() -> Effect().none().thenRun(work::advance));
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
            events.forEach(event -> report(before, event));
            work.advance(after);
        });
    }

    private void report(ProjectState before, ProjectEvent event) {
        var log = LOG.atInfo().addKeyValue("project", name);
        if (event instanceof ProjectEvent.Accepted accepted) {
            accepted.samples().forEach(parts.metrics()::stored);
            log.addKeyValue("sample", accepted.receipt().sample())
                    .log(accepted.samples().isEmpty() ? "Changed the settings" : "Stored a sample");
        } else if (event instanceof ProjectEvent.Retracted retracted) {
            log.addKeyValue("sample", retracted.receipt().sample()).log("Retracted a sample");
        } else if (event instanceof ProjectEvent.Answered answered) {
            log.addKeyValue("sample", answered.receipt().sample())
                    .log(
                            "Answered {} {}",
                            answered.receipt().outcome().label(),
                            answered.receipt().reason());
        } else if (event instanceof ProjectEvent.SetAside aside) {
            parts.metrics().rejected(ServiceMetrics.Rejection.FAULT, 1);
            LOG.atError()
                    .addKeyValue("project", name)
                    .addKeyValue("sample", aside.receipt().sample())
                    .log("A request was {}", aside.receipt().reason());
        } else if (event instanceof ProjectEvent.Discarded discarded) {
            parts.metrics().damaged(1);
            LOG.atError()
                    .addKeyValue("project", name)
                    .addKeyValue("epoch", discarded.epoch())
                    .log("Discarded an epoch: {}", discarded.reason());
        } else if (event instanceof ProjectEvent.Placed placed) {
            before.samples().stream()
                    .filter(sample -> placed.sampleFiles().contains(sample.file()))
                    .forEach(sample -> parts.metrics().reached("placed", sample, now()));
            log.addKeyValue("sample", placed.notice().sample())
                    .addKeyValue("epoch", placed.notice().epoch())
                    .log("Placed a sample");
        } else if (event instanceof ProjectEvent.Published published) {
            Epoch epoch = published.epoch();
            if (epoch.settled()) {
                before.history().stream()
                        .filter(Epoch::settled)
                        .reduce((earlier, later) -> later)
                        .map(before::samplesAfter)
                        .orElse(before.samples())
                        .stream()
                        .filter(sample -> epoch.sampleFiles().contains(sample.file()))
                        .forEach(sample -> parts.metrics().reached("settled", sample, now()));
            }
            log.addKeyValue("epoch", epoch.number())
                    .log("Published a {} epoch: {}", epoch.settled() ? "settled" : "provisional", epoch.verdict());
        } else if (event instanceof ProjectEvent.Failed failed) {
            parts.metrics().fitFailed(1);
            LOG.atWarn().addKeyValue("project", name).log("A fit failed: {}", failed.reason());
        }
    }

    private static long now() {
        return System.currentTimeMillis();
    }
}
