package org.cellbraid.actors.workers;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.PreRestart;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;
import org.apache.pekko.actor.typed.receptionist.Receptionist;
import org.apache.pekko.actor.typed.receptionist.ServiceKey;
import org.cellbraid.actors.ServiceMetrics;
import org.cellbraid.actors.Supervision;
import org.cellbraid.actors.Tasks;
import org.cellbraid.actors.store.StateFolder;
import org.cellbraid.messages.workers.JobOutcome;
import org.cellbraid.messages.workers.WorkerCommand;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.jobs.JobKind;
import org.jspecify.annotations.Nullable;

/** Runs jobs of one kind on the workers' threads. It keeps nothing between jobs, and stays free to hear a cancellation. */
public final class Worker extends AbstractBehavior<WorkerCommand> {
    private record Ended(
            WorkerCommand.Run run,
            CompletableFuture<Duration> task,
            @Nullable Throwable failure) implements WorkerCommand {}

    private final StateFolder state;
    private final ServiceMetrics metrics;
    private final Map<String, CompletableFuture<Duration>> running = new HashMap<>();

    static ServiceKey<WorkerCommand> key(JobKind kind) {
        return ServiceKey.create(WorkerCommand.class, kind.name());
    }

    public static Behavior<WorkerCommand> create(JobKind kind, StateFolder state, ServiceMetrics metrics) {
        return Supervision.withBackoff(
                "worker",
                metrics,
                () -> Behaviors.setup(context -> {
                    context.getSystem().receptionist().tell(Receptionist.register(key(kind), context.getSelf()));
                    return new Worker(context, state, metrics);
                }));
    }

    private Worker(ActorContext<WorkerCommand> context, StateFolder state, ServiceMetrics metrics) {
        super(context);
        this.state = state;
        this.metrics = metrics;
    }

    @Override
    public Receive<WorkerCommand> createReceive() {
        return newReceiveBuilder()
                .onMessage(WorkerCommand.Run.class, this::onRun)
                .onMessage(WorkerCommand.Cancel.class, cancel -> onCancel(cancel.key()))
                .onMessage(Ended.class, this::onEnded)
                .onSignal(PreRestart.class, signal -> onEnd())
                .onSignal(PostStop.class, signal -> onEnd())
                .build();
    }

    private Behavior<WorkerCommand> onRun(WorkerCommand.Run run) {
        onCancel(run.ticket().key());
        CompletableFuture<Duration> task =
                Tasks.start(Tasks.dispatcher(getContext().getSystem(), "workers"), () -> {
                    long start = System.nanoTime();
                    run.ticket().execute(state.project(run.project()).arrays());
                    return Duration.ofNanos(System.nanoTime() - start);
                });
        running.put(run.ticket().key(), task);
        getContext().pipeToSelf(task, (time, failure) -> new Ended(run, task, failure));
        return this;
    }

    private Behavior<WorkerCommand> onCancel(String key) {
        Optional.ofNullable(running.remove(key)).ifPresent(task -> task.cancel(true));
        return this;
    }

    private Behavior<WorkerCommand> onEnded(Ended ended) {
        WorkerCommand.Run run = ended.run();
        Throwable failure = ended.failure();
        if (running.remove(run.ticket().key(), ended.task())) {
            if (failure == null) {
                metrics.jobRan(run.ticket().kind(), ended.task().join());
            }
            run.replyTo()
                    .tell(
                            failure == null
                                    ? new JobOutcome(run.ticket().key(), run.attempt(), null, false)
                                    : new JobOutcome(
                                            run.ticket().key(),
                                            run.attempt(),
                                            Tasks.describe(failure),
                                            Tasks.cause(failure) instanceof BadInputException));
        }
        return this;
    }

    private Behavior<WorkerCommand> onEnd() {
        running.values().forEach(task -> task.cancel(true));
        return this;
    }
}
