package org.cellbraid.actors.projects;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.TimerScheduler;
import org.cellbraid.actors.Fault;
import org.cellbraid.actors.Supervision;
import org.cellbraid.actors.Tasks;
import org.cellbraid.messages.project.ProjectCommand;
import org.cellbraid.messages.project.ProjectEvent;
import org.cellbraid.messages.project.ProjectState;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One kind of a project's work. It runs one task at a time off the project's actor, and after an outage waits a growing
 * while before the next. Only the actor's thread touches it.
 */
abstract class Lane {
    private static final Logger LOG = LoggerFactory.getLogger(Lane.class);

    /** The actor that the work belongs to. */
    record Owner(ActorContext<ProjectCommand> context, TimerScheduler<ProjectCommand> timers, Project.Parts parts) {}

    /** @param from the state that it started from */
    record Task(CompletableFuture<ProjectEvent> result, ProjectState from) {}

    record Finished(Task task, @Nullable Throwable failure) implements ProjectCommand {}

    protected final Project.Parts parts;

    private final Owner owner;
    private final String title;
    private final Executor threads;
    private @Nullable Task running;
    private long notBefore;
    private Duration retryDelay = Supervision.LEAST_BACKOFF;

    /** @param title begins a sentence in the log */
    Lane(Owner owner, String title, String dispatcher) {
        this.owner = owner;
        this.title = title;
        parts = owner.parts();
        threads = Tasks.dispatcher(owner.context().getSystem(), dispatcher);
    }

    /** Cancels what the state supersedes, and starts what it calls for. */
    abstract void advance(ProjectState state);

    /** The event, if any, that a failure other than an outage leads to. */
    protected abstract Optional<ProjectEvent> onFailure(ProjectState from, Throwable failure);

    protected void onSuccess(ProjectState from) {}

    /** The event that a finished task leads to; none if it is simply tried again. */
    final Optional<ProjectEvent> finish(Finished finished) {
        running = null;
        ProjectState from = finished.task().from();
        if (finished.failure() == null) {
            retryDelay = Supervision.LEAST_BACKOFF;
            onSuccess(from);
            return Optional.of(finished.task().result().join());
        }
        Throwable failure = Tasks.cause(finished.failure());
        Fault fault = Fault.of(failure);
        if (fault == Fault.OWN) {
            LOG.atWarn().addKeyValue("project", from.name()).setCause(failure).log("{} failed", title);
        }
        return fault == Fault.OUTAGE ? retryLater(from, failure) : onFailure(from, failure);
    }

    protected final Optional<ProjectEvent> retryLater(ProjectState from, Throwable failure) {
        LOG.atWarn()
                .addKeyValue("project", from.name())
                .log("{} will be tried again: {}", title, Tasks.describe(failure));
        notBefore = System.currentTimeMillis() + retryDelay.toMillis();
        retryDelay = Collections.min(List.of(retryDelay.multipliedBy(2), Supervision.MOST_BACKOFF));
        return Optional.empty();
    }

    final Optional<Task> running() {
        return Optional.ofNullable(running);
    }

    final void cancel() {
        running().ifPresent(task -> task.result().cancel(true));
        running = null;
    }

    /** Whether a task that is due at this time can start. If only the time stands in the way, the project is woken then. */
    protected final boolean canStart(long dueAt) {
        long wait = Math.max(dueAt, notBefore) - System.currentTimeMillis();
        if (running == null && wait > 0) {
            owner.timers().startSingleTimer(title, new ProjectCommand.Wake(), Duration.ofMillis(wait));
        }
        return running == null && wait <= 0;
    }

    protected final void start(ProjectState state, Callable<ProjectEvent> work) {
        Task task = new Task(Tasks.start(threads, work), state);
        running = task;
        owner.context().pipeToSelf(task.result(), (event, failure) -> new Finished(task, failure));
    }

    /** The same, for work that writes much and may exhaust the heap. */
    protected final void startWatched(ProjectState state, Callable<ProjectEvent> work) {
        start(state, () -> {
            parts.disk().requireRoom(0);
            return parts.watchdog().run(work, parts.timing().timeLimit());
        });
    }

    protected final void tell(ProjectCommand command) {
        owner.context().getSelf().tell(command);
    }
}
