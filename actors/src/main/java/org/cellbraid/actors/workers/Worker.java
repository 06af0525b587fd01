package org.cellbraid.actors.workers;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.PreRestart;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;
import org.apache.pekko.actor.typed.receptionist.Receptionist;
import org.apache.pekko.actor.typed.receptionist.ServiceKey;
import org.cellbraid.actors.Fault;
import org.cellbraid.actors.ServiceMetrics;
import org.cellbraid.actors.Supervision;
import org.cellbraid.actors.Tasks;
import org.cellbraid.actors.Watchdog;
import org.cellbraid.messages.workers.JobOutcome;
import org.cellbraid.messages.workers.WorkerCommand;
import org.cellbraid.solvers.jobs.JobKind;
import org.jspecify.annotations.Nullable;

/** Runs jobs of one kind on the workers' threads. It keeps nothing between jobs, and stays free to hear a cancellation. */
public final class Worker extends AbstractBehavior<WorkerCommand> {
    /** The job board keeps the time of a job, since it must also notice a worker that says nothing. */
    private static final Duration UNLIMITED = Duration.ofDays(365);

    /** @param execution does a job, and stores its result */
    public record Parts(Consumer<WorkerCommand.Run> execution, Watchdog watchdog, ServiceMetrics metrics) {}

    private record Running(WorkerCommand.Run run, CompletableFuture<Duration> task) {}

    private record Ended(Running job, @Nullable Throwable failure) implements WorkerCommand {}

    private final Parts parts;
    private final Map<String, Running> running = new HashMap<>();

    static ServiceKey<WorkerCommand> key(JobKind kind) {
        return ServiceKey.create(WorkerCommand.class, kind.name());
    }

    public static Behavior<WorkerCommand> create(JobKind kind, Parts parts) {
        return Supervision.withBackoff(
                "worker",
                parts.metrics(),
                () -> Behaviors.setup(context -> {
                    context.getSystem().receptionist().tell(Receptionist.register(key(kind), context.getSelf()));
                    return new Worker(context, parts);
                }));
    }

    private Worker(ActorContext<WorkerCommand> context, Parts parts) {
        super(context);
        this.parts = parts;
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
        Callable<Duration> timed = () -> {
            long start = System.nanoTime();
            parts.execution().accept(run);
            return Duration.ofNanos(System.nanoTime() - start);
        };
        Running job = new Running(
                run,
                Tasks.start(
                        Tasks.dispatcher(getContext().getSystem(), "workers"),
                        () -> parts.watchdog().run(timed, UNLIMITED)));
        running.put(run.ticket().key(), job);
        getContext().pipeToSelf(job.task(), (time, failure) -> new Ended(job, failure));
        return this;
    }

    private Behavior<WorkerCommand> onCancel(String key) {
        Optional.ofNullable(running.remove(key)).ifPresent(job -> job.task().cancel(true));
        return this;
    }

    private Behavior<WorkerCommand> onEnded(Ended ended) {
        WorkerCommand.Run run = ended.job().run();
        Throwable failure = ended.failure();
        if (!running.remove(run.ticket().key(), ended.job())) {
            return this;
        }
        if (failure == null) {
            parts.metrics().jobRan(run.ticket().kind(), ended.job().task().join());
            report(run, JobOutcome.Ending.DONE, "");
        } else {
            report(
                    run,
                    switch (Fault.of(failure)) {
                        case INPUT -> JobOutcome.Ending.BAD_INPUT;
                        case OUTAGE -> JobOutcome.Ending.OUTAGE;
                        case DAMAGE, OWN -> JobOutcome.Ending.FAILED;
                    },
                    Tasks.describe(failure));
        }
        return this;
    }

    private Behavior<WorkerCommand> onEnd() {
        for (Running job : running.values()) {
            job.task().cancel(true);
            report(job.run(), JobOutcome.Ending.LOST, "its worker stopped");
        }
        return this;
    }

    private static void report(WorkerCommand.Run run, JobOutcome.Ending ending, String reason) {
        run.replyTo().tell(new JobOutcome(run.ticket().key(), run.attempt(), ending, Tasks.brief(reason)));
    }
}
