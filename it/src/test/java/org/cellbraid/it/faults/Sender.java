package org.cellbraid.it.faults;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.cellbraid.actors.kafka.KafkaAccess;
import org.cellbraid.actors.kafka.NoticeReader;
import org.cellbraid.actors.kafka.Submission;
import org.cellbraid.actors.kafka.Submitter;
import org.cellbraid.messages.kafka.Chunk;
import org.cellbraid.messages.kafka.Notice;
import org.cellbraid.messages.kafka.Request;
import org.cellbraid.messages.kafka.Topics;

/** Sends one request at a time, and waits for its receipt. */
final class Sender implements AutoCloseable {
    private final Submitter submitter;
    private final Producer<String, byte[]> producer;
    private final NoticeReader notices;

    Sender(KafkaAccess kafka) throws IOException {
        submitter = new Submitter(kafka);
        producer = kafka.producer();
        notices = new NoticeReader(kafka);
    }

    Notice.Receipt submit(Submission submission) throws IOException {
        String id = UUID.randomUUID().toString();
        submitter.submit(id, submission);
        return receipt(receipt -> receipt.id().equals(id));
    }

    Notice.Receipt send(Request request) throws IOException {
        submitter.send(request);
        return receipt(receipt -> receipt.id().equals(request.id()));
    }

    /** Any bytes as a request. Single quotes stand for double ones. */
    Notice.Receipt send(String record) throws Exception {
        return send(record.replace('\'', '"').getBytes(StandardCharsets.UTF_8));
    }

    Notice.Receipt send(byte[] record) throws Exception {
        producer.send(new ProducerRecord<>(Topics.SAMPLES, 0, null, record)).get();
        return receipt(receipt -> true);
    }

    void chunk(Chunk chunk, byte[] bytes) throws Exception {
        ProducerRecord<String, byte[]> record = new ProducerRecord<>(Topics.SAMPLES, 0, null, bytes);
        record.headers().add(Chunk.HEADER, chunk.header());
        producer.send(record).get();
    }

    private Notice.Receipt receipt(Predicate<Notice.Receipt> test) {
        return notices.await(Notice.Receipt.class, test, Form.PATIENCE).orElseThrow();
    }

    @Override
    public void close() {
        submitter.close();
        producer.close();
        notices.close();
    }
}
