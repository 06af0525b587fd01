package org.cellbraid.actors.ingestion;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.pekko.Done;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.PreRestart;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Adapter;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;
import org.apache.pekko.kafka.CommitterSettings;
import org.apache.pekko.kafka.ConsumerSettings;
import org.apache.pekko.kafka.KafkaConsumerActor;
import org.apache.pekko.kafka.Subscriptions;
import org.apache.pekko.kafka.javadsl.Committer;
import org.apache.pekko.stream.Materializer;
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
 * it brought is durable. A backlog therefore waits in Kafka. Any failure restarts it from the committed offsets.
 */
public final class Ingestion extends AbstractBehavior<Ingestion.Command> {
    private static final Duration TIDY_EVERY = Duration.ofSeconds(30);

    public sealed interface Command {}

    private record Connected(List<TopicPartition> partitions) implements Command {}

    private record Broke(Throwable cause) implements Command {}

    private record Tidy() implements Command {}

    /**
     * @param ownsBroker whether records are deleted once they are stored
     * @param consuming set while the partitions are being read
     */
    public record Parts(
            KafkaAccess kafka,
            SampleLog log,
            boolean ownsBroker,
            Reception reception,
            Uploads uploads,
            ServiceMetrics metrics,
            AtomicBoolean consuming) {}

    private static final Logger LOG = LoggerFactory.getLogger(Ingestion.class);

    private final Parts parts;

    public static Behavior<Command> create(Parts parts) {
        return Supervision.withBackoff(
                "ingestion",
                parts.metrics(),
                () -> Behaviors.withTimers(timers -> {
                    timers.startTimerWithFixedDelay(new Tidy(), TIDY_EVERY);
                    return Behaviors.setup(context -> new Ingestion(context, parts));
                }));
    }

    private Ingestion(ActorContext<Command> context, Parts parts) {
        super(context);
        this.parts = parts;
        context.pipeToSelf(
                Tasks.start(Tasks.dispatcher(context.getSystem(), "io"), this::connect),
                (partitions, failure) -> failure == null ? new Connected(partitions) : new Broke(failure));
    }

    private List<TopicPartition> connect() throws IOException {
        parts.log().createTopics();
        long lost = parts.log().lostRecords();
        if (lost > 0) {
            parts.metrics().lost(lost);
            LOG.error(
                    "Kafka dropped {} records of {} before they were stored; their samples must be sent again",
                    lost,
                    Topics.SAMPLES);
        }
        return parts.log().partitions();
    }

    @Override
    public Receive<Command> createReceive() {
        return newReceiveBuilder()
                .onMessage(Connected.class, this::onConnected)
                .onMessage(Tidy.class, tidy -> onTidy())
                .onMessage(Broke.class, broke -> {
                    throw new IllegalStateException(
                            "Ingestion stopped: " + Tasks.describe(broke.cause()), broke.cause());
                })
                .onSignal(PreRestart.class, signal -> onEnd())
                .onSignal(PostStop.class, signal -> onEnd())
                .build();
    }

    private Behavior<Command> onConnected(Connected connected) {
        ActorSystem<Void> system = getContext().getSystem();
        ConsumerSettings<byte[], byte[]> settings = ConsumerSettings.create(
                        system, new ByteArrayDeserializer(), new ByteArrayDeserializer())
                .withProperties(parts.kafka()
                        .properties(Map.of("fetch.max.wait.ms", "50", "max.partition.fetch.bytes", "4194304")))
                .withProperty("auto.offset.reset", "earliest")
                .withGroupId(SampleLog.GROUP);
        org.apache.pekko.actor.ActorRef consumer = Adapter.actorOf(getContext(), KafkaConsumerActor.props(settings));
        // Both belong to this actor, and end with it.
        Materializer materializer = Materializer.createMaterializer(getContext());
        Executor threads = Tasks.dispatcher(system, "ingestion");
        for (TopicPartition partition : connected.partitions()) {
            CompletionStage<Done> reading =
                    org.apache.pekko.kafka.javadsl.Consumer.<byte[], byte[]>committableExternalSource(
                                    consumer,
                                    Subscriptions.assignment(partition),
                                    SampleLog.GROUP,
                                    scala.concurrent.duration.Duration.create(30, TimeUnit.SECONDS))
                            .mapAsync(
                                    1,
                                    message -> Tasks.start(threads, () -> {
                                        parts.reception().receive(message.record());
                                        return message.committableOffset();
                                    }))
                            .runWith(Committer.sink(CommitterSettings.create(system)), materializer);
            getContext()
                    .pipeToSelf(
                            reading,
                            (done, failure) ->
                                    new Broke(failure != null ? failure : new IOException(partition + " ended")));
        }
        parts.consuming().set(true);
        return this;
    }

    private Behavior<Command> onTidy() {
        Tasks.dispatcher(getContext().getSystem(), "io").execute(() -> {
            try {
                parts.uploads().expire();
                if (parts.ownsBroker()) {
                    parts.log().deleteStoredRecords();
                }
            } catch (IOException | UncheckedIOException e) {
                LOG.warn("Stored records could not be cleared: {}", e.getMessage());
            }
        });
        return this;
    }

    private Behavior<Command> onEnd() {
        parts.consuming().set(false);
        return this;
    }
}
