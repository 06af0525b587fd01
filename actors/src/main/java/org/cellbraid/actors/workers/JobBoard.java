package org.cellbraid.actors.workers;

import com.typesafe.config.Config;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.apache.pekko.actor.CoordinatedShutdown;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.PreRestart;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;
import org.apache.pekko.actor.typed.javadsl.TimerScheduler;
import org.apache.pekko.actor.typed.receptionist.Receptionist;
import org.cellbraid.actors.ServiceMetrics;
import org.cellbraid.actors.Supervision;
import org.cellbraid.messages.workers.JobOutcome;
import org.cellbraid.messages.workers.WorkerCommand;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.jobs.JobKind;
import org.cellbraid.solvers.jobs.JobTicket;
import org.cellbraid.solvers.parallel.Parallel;
import org.jspecify.annotations.Nullable;

/**
 * Gives jobs to the least busy worker of their kind, and tries one again if it fails, is lost or overruns its time. A
 * project has only a few jobs out at once, so one with many does not hold up the others.
 */
public final class JobBoard extends AbstractBehavior<JobBoard.Command> {
    public sealed interface Command {}

    private record Submit(String project, JobTicket ticket, CompletableFuture<Boolean> done) implements Command {}

    private record Withdraw(String key) implements Command {}

    private record Reported(JobOutcome outcome) implements Command {}

    private record WorkersChanged(Receptionist.Listing listing) implements Command {}

    private static final class Entry {
        final Submit job;
        int attempts;
        /** The attempts that count: those that were not ended by the loss of their worker. */
        int failures;

        @Nullable
        ActorRef<WorkerCommand> failedAt;

        @Nullable
        ActorRef<WorkerCommand> worker;

        Entry(Submit job) {
            this.job = job;
        }
    }

    private final TimerScheduler<Command> timers;
    private final ServiceMetrics metrics;
    private final Duration timeLimit;
    private final int mostAttempts;
    private final ActorRef<JobOutcome> outcomes;
    /** For each kind, the worker that was given a job longest ago comes first. */
    private final Map<JobKind, Set<ActorRef<WorkerCommand>>> workers = new EnumMap<>(JobKind.class);

    private final Map<String, Entry> entries = new LinkedHashMap<>();

    public static Behavior<Command> create(ServiceMetrics metrics) {
        return Supervision.withBackoff(
                "jobs",
                metrics,
                () -> Behaviors.withTimers(
                        timers -> Behaviors.setup(context -> new JobBoard(context, timers, metrics))));
    }

    /** Ends when the job's result is in the store. Cancelling it withdraws the job. */
    public static Future<?> submit(ActorRef<Command> board, String project, JobTicket ticket) {
        CompletableFuture<Boolean> done = new CompletableFuture<>();
        board.tell(new Submit(project, ticket, done));
        var unused = done.whenComplete((value, failure) -> board.tell(new Withdraw(ticket.key())));
        return done;
    }

    private JobBoard(ActorContext<Command> context, TimerScheduler<Command> timers, ServiceMetrics metrics) {
        super(context);
        this.timers = timers;
        this.metrics = metrics;
        Config config = context.getSystem().settings().config().getConfig("cellbraid.jobs");
        timeLimit = config.getDuration("time-limit");
        mostAttempts = config.getInt("attempts");
        outcomes = context.messageAdapter(JobOutcome.class, Reported::new);
        ActorRef<Receptionist.Listing> listings =
                context.messageAdapter(Receptionist.Listing.class, WorkersChanged::new);
        for (JobKind kind : JobKind.values()) {
            context.getSystem().receptionist().tell(Receptionist.subscribe(Worker.key(kind), listings));
        }
    }

    @Override
    public Receive<Command> createReceive() {
        return newReceiveBuilder()
                .onMessage(Submit.class, this::onSubmit)
                .onMessage(Withdraw.class, this::onWithdraw)
                .onMessage(Reported.class, reported -> onOutcome(reported.outcome()))
                .onMessage(WorkersChanged.class, changed -> onWorkers(changed.listing()))
                .onSignal(PreRestart.class, signal -> onEnd())
                .onSignal(PostStop.class, signal -> onEnd())
                .build();
    }

    private Behavior<Command> onSubmit(Submit job) {
        entries.put(job.ticket().key(), new Entry(job));
        metrics.queued(job.ticket().kind(), 1);
        return handOut();
    }

    private Behavior<Command> onWithdraw(Withdraw withdraw) {
        Entry entry = entries.remove(withdraw.key());
        if (entry != null) {
            metrics.queued(entry.job.ticket().kind(), -1);
            recall(entry);
        }
        return handOut();
    }

    private Behavior<Command> onOutcome(JobOutcome outcome) {
        Entry entry = entries.get(outcome.key());
        if (entry == null || entry.worker == null || entry.attempts != outcome.attempt()) {
            return this;
        }
        CompletableFuture<Boolean> done = entry.job.done();
        switch (outcome.ending()) {
            case DONE -> done.complete(true);
            case BAD_INPUT -> done.completeExceptionally(new BadInputException(outcome.reason()));
            case OUTAGE -> done.completeExceptionally(new UncheckedIOException(new IOException(outcome.reason())));
            case LOST -> retry(entry, outcome.reason());
            case FAILED -> {
                entry.failedAt = entry.worker;
                if (++entry.failures < mostAttempts) {
                    retry(entry, outcome.reason());
                } else {
                    done.completeExceptionally(new IllegalStateException(
                            "A job failed " + entry.failures + " times: " + outcome.reason()));
                }
            }
        }
        return handOut();
    }

    private void retry(Entry entry, String reason) {
        // Workers also stop when the whole service does, which is no cause for a warning.
        if (CoordinatedShutdown.get(getContext().getSystem())
                .getShutdownReason()
                .isEmpty()) {
            getContext().getLog().warn("Trying a job of project {} again: {}", entry.job.project(), reason);
        }
        metrics.retried(entry.job.ticket().kind(), 1);
        recall(entry);
    }

    private Behavior<Command> onWorkers(Receptionist.Listing listing) {
        JobKind kind = JobKind.valueOf(listing.getKey().id());
        Set<ActorRef<WorkerCommand>> present = listing.getServiceInstances(Worker.key(kind));
        workers.put(kind, new LinkedHashSet<>(present));
        for (Entry entry : entries.values()) {
            if (entry.job.ticket().kind() == kind && entry.worker != null && !present.contains(entry.worker)) {
                retry(entry, "its worker is gone");
            }
        }
        return handOut();
    }

    private void recall(Entry entry) {
        timers.cancel(entry.job.ticket().key());
        if (entry.worker != null) {
            entry.worker.tell(new WorkerCommand.Cancel(entry.job.ticket().key()));
            entry.worker = null;
        }
    }

    private Behavior<Command> handOut() {
        for (Entry entry : entries.values()) {
            Set<ActorRef<WorkerCommand>> able =
                    workers.getOrDefault(entry.job.ticket().kind(), Set.of());
            if (entry.worker == null
                    && outWhere(other -> other.job.project().equals(entry.job.project()))
                            < (long) Parallel.cores() * able.size()) {
                ActorRef<WorkerCommand> worker = Collections.min(
                        able,
                        Comparator.<ActorRef<WorkerCommand>, Boolean>comparing(
                                        candidate -> candidate.equals(entry.failedAt))
                                .thenComparingLong(candidate -> outWhere(other -> candidate.equals(other.worker))));
                able.remove(worker);
                able.add(worker);
                String key = entry.job.ticket().key();
                entry.worker = worker;
                worker.tell(new WorkerCommand.Run(entry.job.project(), entry.job.ticket(), ++entry.attempts, outcomes));
                timers.startSingleTimer(
                        key,
                        new Reported(new JobOutcome(
                                key,
                                entry.attempts,
                                JobOutcome.Ending.FAILED,
                                "it took longer than " + timeLimit.toSeconds() + " s")),
                        timeLimit);
            }
        }
        return this;
    }

    private long outWhere(Predicate<Entry> test) {
        return entries.values().stream()
                .filter(entry -> entry.worker != null && test.test(entry))
                .count();
    }

    private Behavior<Command> onEnd() {
        for (Entry entry : entries.values()) {
            metrics.queued(entry.job.ticket().kind(), -1);
            entry.job.done().completeExceptionally(new UncheckedIOException(new IOException("The job board stopped")));
        }
        return this;
    }
}
