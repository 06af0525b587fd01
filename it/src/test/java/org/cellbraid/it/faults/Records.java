package org.cellbraid.it.faults;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.cellbraid.actors.kafka.KafkaAccess;
import org.cellbraid.messages.kafka.Json;
import org.cellbraid.messages.kafka.Notice;
import org.cellbraid.messages.kafka.Topics;

/** Reads and writes the topics as any client could. */
final class Records {
    private Records() {}

    static List<ConsumerRecord<String, byte[]>> all(KafkaAccess kafka, String topic) {
        try (KafkaConsumer<String, byte[]> consumer = new KafkaConsumer<>(
                new HashMap<String, Object>(kafka.properties(Map.of("fetch.max.wait.ms", "20"))),
                new StringDeserializer(),
                new ByteArrayDeserializer())) {
            List<TopicPartition> partitions = consumer.partitionsFor(topic).stream()
                    .map(partition -> new TopicPartition(topic, partition.partition()))
                    .toList();
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            List<ConsumerRecord<String, byte[]>> records = new ArrayList<>();
            while (partitions.stream().anyMatch(partition -> consumer.position(partition) < ends.get(partition))) {
                consumer.poll(Duration.ofMillis(200)).forEach(records::add);
            }
            return records;
        }
    }

    static <T extends Notice> List<T> notices(KafkaAccess kafka, Class<T> type) throws IOException {
        List<Notice> notices = new ArrayList<>();
        for (ConsumerRecord<String, byte[]> record : all(kafka, Topics.ALIGNMENTS)) {
            notices.add(Json.MAPPER.readValue(record.value(), Notice.class));
        }
        return notices.stream().filter(type::isInstance).map(type::cast).toList();
    }

    /** Sends every record of the samples topic once more, and returns how many there were. */
    static int sendAgain(KafkaAccess kafka) throws Exception {
        List<ConsumerRecord<String, byte[]>> records = all(kafka, Topics.SAMPLES);
        try (var producer = kafka.producer()) {
            for (ConsumerRecord<String, byte[]> record : records) {
                producer.send(new ProducerRecord<>(
                                Topics.SAMPLES, record.partition(), record.key(), record.value(), record.headers()))
                        .get();
            }
        }
        return records.size();
    }
}
