package org.cellbraid.actors.ingestion;

import io.micrometer.core.instrument.binder.kafka.KafkaClientMetrics;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.pekko.Done;
import org.apache.pekko.NotUsed;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.PreRestart;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Adapter;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;
import org.apache.pekko.actor.typed.javadsl.TimerScheduler;
import org.apache.pekko.event.Logging;
import org.apache.pekko.kafka.CommitterSettings;
import org.apache.pekko.kafka.ConsumerMessage.CommittableMessage;
import org.apache.pekko.kafka.ConsumerMessage.CommittableOffset;
import org.apache.pekko.kafka.ConsumerSettings;
import org.apache.pekko.kafka.KafkaConsumerActor;
import org.apache.pekko.kafka.Subscriptions;
import org.apache.pekko.kafka.javadsl.Committer;
import org.apache.pekko.kafka.javadsl.Consumer;
import org.apache.pekko.stream.Materializer;
import org.apache.pekko.stream.RestartSettings;
import org.apache.pekko.stream.javadsl.RestartSource;
import org.apache.pekko.stream.javadsl.Source;
import org.cellbraid.actors.Fault;
import org.cellbraid.actors.ServiceMetrics;
import org.cellbraid.actors.Supervision;
import org.cellbraid.actors.Tasks;
import org.cellbraid.actors.kafka.KafkaAccess;
import org.cellbraid.actors.kafka.SampleLog;
import org.cellbraid.messages.kafka.Topics;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads each partition of the samples topic on its own, one record at a time, and commits a record's offset once what
 * it brought is durable. A backlog therefore waits in Kafka. A record that meets an outage is tried until it passes,
 * and holds up only its partition. A failure of Kafka restarts the actor from the committed offsets.
 */
public final class Ingestion extends AbstractBehavior<Ingestion.Command> {
    private static final Logger LOG = LoggerFactory.getLogger(Ingestion.class);
    private static final Duration TIDY_EVERY = Duration.ofSeconds(10);
    private static final RestartSettings RETRY = RestartSettings.create(
                    Supervision.LEAST_BACKOFF, Supervision.MOST_BACKOFF, Supervision.JITTER)
            .withLogSettings(RestartSettings.createLogSettings(Logging.DebugLevel()));

    public sealed interface Command {}

    private record Tidied(List<TopicPartition> partitions) implements Command {}

    private record Broke(Throwable cause) implements Command {}

    private record Tidy() implements Command {}

    /**
     * @param node in a cluster, the name under which this node shares the partitions with the others
     * @param consuming set while the partitions are being read
     */
    public record Parts(
            KafkaAccess kafka,
            Optional<String> node,
            Upkeep upkeep,
            Reception reception,
            ServiceMetrics metrics,
            AtomicBoolean consuming) {}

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
            consume();
            parts.consuming().set(true);
        } else if (present.size() != partitions.size()) {
            throw new Interruption("the topic has new partitions");
        }
        timers.startSingleTimer(new Tidy(), TIDY_EVERY);
        return this;
    }

    private void consume() {
        ActorSystem<Void> system = getContext().getSystem();
        // It belongs to this actor, and its streams end with it.
        Materializer materializer = Materializer.createMaterializer(getContext());
        Executor threads = Tasks.dispatcher(system, "ingestion");
        Function<Source<CommittableMessage<byte[], byte[]>, ?>, CompletionStage<Done>> read =
                records -> records.flatMapConcat(
                                message -> RestartSource.onFailuresWithBackoff(RETRY, () -> receive(message, threads)))
                        .runWith(Committer.sink(CommitterSettings.create(system)), materializer);
        Function<Done, Command> over = done -> new Broke(new IOException("the consumer ended"));
        if (parts.node().isPresent()) {
            pipe(
                    Consumer.committablePartitionedSource(
                                    settings()
                                            .withGroupInstanceId(
                                                    parts.node().get().replaceAll("[^\\w.]", "-")),
                                    Subscriptions.topics(Topics.SAMPLES))
                            .mapAsyncUnordered(2 * partitions.size(), partition -> read.apply(partition.second()))
                            .run(materializer),
                    over);
            return;
        }
        // Alone, it needs no group to agree, and so does not wait for a session to time out after a crash.
        org.apache.pekko.actor.ActorRef consumer = Adapter.actorOf(getContext(), KafkaConsumerActor.props(settings()));
        for (TopicPartition partition : partitions) {
            pipe(
                    read.apply(Consumer.committableExternalSource(
                            consumer,
                            Subscriptions.assignment(partition),
                            SampleLog.GROUP,
                            scala.concurrent.duration.Duration.create(30, TimeUnit.SECONDS))),
                    over);
        }
    }

    private ConsumerSettings<byte[], byte[]> settings() {
        return ConsumerSettings.create(
                        getContext().getSystem(), new ByteArrayDeserializer(), new ByteArrayDeserializer())
                .withProperties(parts.kafka()
                        .properties(Map.of(
                                "fetch.max.wait.ms",
                                "50",
                                "max.partition.fetch.bytes",
                                "4194304",
                                "session.timeout.ms",
                                "10000",
                                "heartbeat.interval.ms",
                                "1000")))
                .withProperty("auto.offset.reset", "earliest")
                .withProperty("enable.auto.commit", "false")
                .withGroupId(SampleLog.GROUP)
                .withConsumerFactory(settings -> {
                    var consumer = new KafkaConsumer<>(
                            settings.getProperties(), new ByteArrayDeserializer(), new ByteArrayDeserializer());
                    KafkaClientMetrics metrics = new KafkaClientMetrics(consumer);
                    metrics.bindTo(parts.metrics().registry());
                    var unused = ended.thenRun(metrics::close);
                    return consumer;
                });
    }

    private Source<CommittableOffset, NotUsed> receive(CommittableMessage<byte[], byte[]> message, Executor threads) {
        CompletableFuture<CommittableOffset> task = Tasks.start(threads, () -> {
            try {
                parts.reception().receive(message.record());
                return message.committableOffset();
            } catch (IOException | RuntimeException e) {
                LOG.atWarn()
                        .setCause(Fault.of(e) == Fault.OUTAGE ? null : e)
                        .log("Partition {} is paused: {}", message.record().partition(), Tasks.describe(e));
                throw e;
            }
        });
        return Source.completionStage(task).watchTermination((nothing, end) -> {
            var unused = end.whenComplete((done, failure) -> task.cancel(true));
            return nothing;
        });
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
