package org.cellbraid.actors.ingestion;

import io.micrometer.core.instrument.binder.kafka.KafkaClientMetrics;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.pekko.Done;
import org.apache.pekko.NotUsed;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Adapter;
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
import scala.concurrent.duration.FiniteDuration;

/**
 * Reads each partition of the samples topic on its own, one record at a time, and commits a record's offset once what
 * it brought is durable. A backlog therefore waits in Kafka. A record that meets an outage is tried until it passes,
 * and holds up only its partition.
 *
 * @param node in a cluster, the name under which this node shares the partitions with the others
 */
public record SampleStreams(KafkaAccess kafka, Optional<String> node, Reception reception, ServiceMetrics metrics) {
    private static final Logger LOG = LoggerFactory.getLogger(SampleStreams.class);
    private static final RestartSettings RETRY = RestartSettings.create(
                    Supervision.LEAST_BACKOFF, Supervision.MOST_BACKOFF, Supervision.JITTER)
            .withLogSettings(RestartSettings.createLogSettings(Logging.DebugLevel()));

    private static final Map<String, String> CONSUMER = Map.of(
            "fetch.max.wait.ms",
            "50",
            "max.partition.fetch.bytes",
            "4194304",
            "session.timeout.ms",
            "10000",
            "heartbeat.interval.ms",
            "1000");

    /** Starts streams that belong to an actor and end with it, and gives the end of each. */
    List<CompletionStage<Done>> start(
            ActorContext<?> owner, CompletableFuture<Done> ownerEnded, List<TopicPartition> partitions) {
        ActorSystem<Void> system = owner.getSystem();
        Materializer materializer = Materializer.createMaterializer(owner);
        Executor threads = Tasks.dispatcher(system, "ingestion");
        Function<Source<CommittableMessage<byte[], byte[]>, ?>, CompletionStage<Done>> read =
                records -> records.flatMapConcat(
                                message -> RestartSource.onFailuresWithBackoff(RETRY, () -> receive(message, threads)))
                        .runWith(Committer.sink(CommitterSettings.create(system)), materializer);
        ConsumerSettings<byte[], byte[]> settings = settings(system, ownerEnded);
        if (node.isPresent()) {
            return List.of(Consumer.committablePartitionedSource(
                            settings.withGroupInstanceId(node.get().replaceAll("[^\\w.]", "-")),
                            Subscriptions.topics(Topics.SAMPLES))
                    .mapAsyncUnordered(2 * partitions.size(), partition -> read.apply(partition.second()))
                    .run(materializer));
        }
        // Alone, it needs no group to agree, and so does not wait for a session to time out after a crash.
        var consumer = Adapter.actorOf(owner, KafkaConsumerActor.props(settings));
        FiniteDuration commitPatience = FiniteDuration.apply(30, TimeUnit.SECONDS);
        return partitions.stream()
                .map(partition -> read.apply(Consumer.committableExternalSource(
                        consumer, Subscriptions.assignment(partition), SampleLog.GROUP, commitPatience)))
                .toList();
    }

    private ConsumerSettings<byte[], byte[]> settings(ActorSystem<?> system, CompletableFuture<Done> ownerEnded) {
        ByteArrayDeserializer bytes = new ByteArrayDeserializer();
        return ConsumerSettings.create(system, bytes, bytes)
                .withProperties(kafka.properties(CONSUMER))
                .withProperty("auto.offset.reset", "earliest")
                .withProperty("enable.auto.commit", "false")
                .withGroupId(SampleLog.GROUP)
                .withConsumerFactory(settings -> {
                    var consumer = new KafkaConsumer<>(settings.getProperties(), bytes, bytes);
                    KafkaClientMetrics clientMetrics = new KafkaClientMetrics(consumer);
                    clientMetrics.bindTo(metrics.registry());
                    var unused = ownerEnded.thenRun(clientMetrics::close);
                    return consumer;
                });
    }

    private Source<CommittableOffset, NotUsed> receive(CommittableMessage<byte[], byte[]> message, Executor threads) {
        CompletableFuture<CommittableOffset> task = Tasks.start(threads, () -> {
            try {
                reception.receive(message.record());
                metrics.recordHandled();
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
}
