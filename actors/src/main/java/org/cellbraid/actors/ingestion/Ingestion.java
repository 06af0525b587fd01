package org.cellbraid.actors.ingestion;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.apache.kafka.common.TopicPartition;
import org.apache.pekko.Done;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.PreRestart;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;
import org.apache.pekko.actor.typed.javadsl.TimerScheduler;
import org.cellbraid.actors.ServiceMetrics;
import org.cellbraid.actors.Supervision;
import org.cellbraid.actors.Tasks;

/** Keeps the {@link SampleStreams} running. A failure of Kafka restarts it, and them from the committed offsets. */
public final class Ingestion extends AbstractBehavior<Ingestion.Command> {

    private static final Duration TIDY_EVERY = Duration.ofSeconds(10);

    public sealed interface Command {}

    private record Tidied(List<TopicPartition> partitions) implements Command {}

    private record Broke(Throwable cause) implements Command {}

    private record Tidy() implements Command {}

    /** @param consuming set while the partitions are being read */
    public record Parts(SampleStreams streams, Upkeep upkeep, ServiceMetrics metrics, AtomicBoolean consuming) {}

    private final Parts parts;
    private final TimerScheduler<Command> timers;
    private final CompletableFuture<Done> ended = new CompletableFuture<>();
    private List<TopicPartition> partitions = List.of();

    public static Behavior<Command> create(Parts parts) {
        return Supervision.withBackoff(
                "ingestion",
                parts.metrics(),
                () -> Behaviors.withTimers(
                        timers -> Behaviors.setup(context -> new Ingestion(context, timers, parts).onTidy())));
    }

    private Ingestion(ActorContext<Command> context, TimerScheduler<Command> timers, Parts parts) {
        super(context);
        this.timers = timers;
        this.parts = parts;
    }

    @Override
    public Receive<Command> createReceive() {
        return newReceiveBuilder()
                .onMessage(Tidy.class, tidy -> onTidy())
                .onMessage(Tidied.class, tidied -> onTidied(tidied.partitions()))
                .onMessage(Broke.class, broke -> {
                    throw new Interruption(Tasks.describe(broke.cause()));
                })
                .onSignal(PreRestart.class, signal -> onEnd())
                .onSignal(PostStop.class, signal -> onEnd())
                .build();
    }

    private Behavior<Command> onTidy() {
        pipe(Tasks.start(Tasks.dispatcher(getContext().getSystem(), "io"), parts.upkeep()::run), Tidied::new);
        return this;
    }

    /** What an earlier life of this actor began must not end the next one, so a result goes only to a live one. */
    private <T> void pipe(CompletionStage<T> result, Function<T, Command> message) {
        ActorRef<Command> self = getContext().getSelf();
        var unused = result.whenComplete((value, failure) -> {
            if (!ended.isDone()) {
                self.tell(failure == null ? message.apply(value) : new Broke(failure));
            }
        });
    }

    private Behavior<Command> onTidied(List<TopicPartition> present) {
        if (partitions.isEmpty()) {
            partitions = present;
            for (CompletionStage<Done> end : parts.streams().start(getContext(), ended, partitions)) {
                pipe(end, done -> new Broke(new IOException("the consumer ended")));
            }
            parts.consuming().set(true);
        } else if (present.size() != partitions.size()) {
            throw new Interruption("the topic has new partitions");
        }
        timers.startSingleTimer(new Tidy(), TIDY_EVERY);
        return this;
    }

    private Behavior<Command> onEnd() {
        parts.consuming().set(false);
        ended.complete(Done.done());
        return this;
    }

    /** Has the supervisor start the actor again. The cause lies outside, so a stack trace would say nothing. */
    private static final class Interruption extends RuntimeException {
        private static final long serialVersionUID = 1;

        Interruption(String reason) {
            super("Ingestion will start again: " + reason, null, false, false);
        }
    }
}
