package org.cellbraid.actors.kafka;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.cellbraid.messages.kafka.Json;
import org.cellbraid.messages.kafka.Notice;
import org.cellbraid.messages.kafka.Topics;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the notices that are sent from its creation on. */
public final class NoticeReader implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(NoticeReader.class);

    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Deque<ConsumerRecord<byte[], byte[]>> unread = new ArrayDeque<>();

    public NoticeReader(KafkaAccess kafka) {
        consumer = new KafkaConsumer<>(
                new HashMap<>(kafka.properties(Map.of("fetch.max.wait.ms", "100"))),
                new ByteArrayDeserializer(),
                new ByteArrayDeserializer());
        List<TopicPartition> partitions = consumer.partitionsFor(Topics.ALIGNMENTS).stream()
                .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                .toList();
        consumer.assign(partitions);
        consumer.endOffsets(partitions).forEach(consumer::seek);
    }

    /** The next notice of this type that passes the test, if one comes in time. */
    public <T extends Notice> Optional<T> await(Class<T> type, Predicate<T> test, Duration limit) {
        Instant deadline = Instant.now().plus(limit);
        while (Instant.now().isBefore(deadline)) {
            if (unread.isEmpty()) {
                consumer.poll(Duration.ofMillis(500)).forEach(unread::add);
            }
            Optional<T> found = Optional.ofNullable(unread.poll())
                    .flatMap(NoticeReader::parse)
                    .filter(type::isInstance)
                    .map(type::cast)
                    .filter(test);
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    private static Optional<Notice> parse(ConsumerRecord<byte[], byte[]> record) {
        try {
            return Optional.ofNullable(Json.MAPPER.readValue(record.value(), Notice.class));
        } catch (IOException | IllegalArgumentException e) {
            LOG.debug("Passing over a record that is no notice of this version", e);
            return Optional.empty();
        }
    }

    @Override
    public void close() {
        consumer.close();
    }
}
