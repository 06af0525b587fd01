package org.cellbraid.actors.kafka;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TopicExistsException;
import org.cellbraid.messages.kafka.Topics;
import org.cellbraid.messages.status.IngestionStatus;

/** The samples topic as a whole: its creation, its offsets and the removal of what is stored. */
public final class SampleLog implements AutoCloseable {
    public static final String GROUP = "cellbraid";

    private static final int PARTITIONS = 16;

    private final KafkaAccess kafka;
    private final Admin admin;

    public SampleLog(KafkaAccess kafka) {
        this.kafka = kafka;
        admin = kafka.admin();
    }

    /** Creates whichever of the three topics is missing. */
    public void createTopics() throws IOException {
        Set<String> present = await(admin.listTopics().names());
        List<NewTopic> missing = Stream.of(
                        // Kafka's defaults would drop a sample after a week, and acknowledge it before it is on disk.
                        topic(Topics.SAMPLES, PARTITIONS)
                                .configs(Map.of(
                                        "retention.ms",
                                        "-1",
                                        "retention.bytes",
                                        "-1",
                                        "cleanup.policy",
                                        "delete",
                                        "flush.messages",
                                        "1")),
                        topic(Topics.ALIGNMENTS, 1).configs(Map.of("flush.messages", "1")),
                        topic(Topics.REJECTED, 1).configs(Map.of("flush.messages", "1")))
                .filter(topic -> !present.contains(topic.name()))
                .toList();
        for (KafkaFuture<Void> creation : admin.createTopics(missing).values().values()) {
            try {
                await(creation);
            } catch (IOException e) {
                if (!(e.getCause() instanceof TopicExistsException)) {
                    throw e;
                }
            }
        }
    }

    private static NewTopic topic(String name, int partitions) {
        return new NewTopic(name, Optional.of(partitions), Optional.empty());
    }

    public List<TopicPartition> partitions() throws IOException {
        return await(admin.describeTopics(List.of(Topics.SAMPLES)).allTopicNames()).values().stream()
                .flatMap(topic -> topic.partitions().stream())
                .map(partition -> new TopicPartition(Topics.SAMPLES, partition.partition()))
                .toList();
    }

    public IngestionStatus status() throws IOException {
        List<TopicPartition> partitions = partitions();
        Map<Integer, Long> ends = offsets(partitions, OffsetSpec.latest());
        Map<Integer, Long> stored = offsets(partitions, OffsetSpec.earliest());
        committed().forEach((partition, offset) -> stored.merge(partition.partition(), offset, Math::max));
        return new IngestionStatus(ends, stored);
    }

    /** How many records Kafka dropped before they were stored. */
    public long lostRecords() throws IOException {
        Map<Integer, Long> starts = offsets(partitions(), OffsetSpec.earliest());
        Map<TopicPartition, Long> committed = committed();
        return starts.entrySet().stream()
                .mapToLong(start -> Math.max(
                        0,
                        start.getValue()
                                - committed.getOrDefault(new TopicPartition(Topics.SAMPLES, start.getKey()), 0L)))
                .sum();
    }

    public void deleteStoredRecords() throws IOException {
        Map<TopicPartition, RecordsToDelete> stored = new HashMap<>();
        committed().forEach((partition, offset) -> stored.put(partition, RecordsToDelete.beforeOffset(offset)));
        await(admin.deleteRecords(stored).all());
    }

    private Map<TopicPartition, Long> committed() throws IOException {
        Map<TopicPartition, Long> committed = new HashMap<>();
        await(admin.listConsumerGroupOffsets(GROUP).partitionsToOffsetAndMetadata())
                .forEach((partition, offset) -> {
                    if (offset != null && partition.topic().equals(Topics.SAMPLES)) {
                        committed.put(partition, offset.offset());
                    }
                });
        return committed;
    }

    private Map<Integer, Long> offsets(List<TopicPartition> partitions, OffsetSpec which) throws IOException {
        Map<Integer, Long> offsets = new TreeMap<>();
        await(admin.listOffsets(partitions.stream()
                                .collect(Collectors.toMap(partition -> partition, partition -> which)))
                        .all())
                .forEach((partition, found) -> offsets.put(partition.partition(), found.offset()));
        return offsets;
    }

    private <T> T await(Future<T> answer) throws IOException {
        return KafkaAnswers.await(answer, kafka);
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }
}
