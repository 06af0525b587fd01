package org.cellbraid.actors.kafka;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.cellbraid.formats.store.Checksums;
import org.cellbraid.messages.kafka.Chunk;
import org.cellbraid.messages.kafka.Json;
import org.cellbraid.messages.kafka.Request;
import org.cellbraid.messages.kafka.Topics;

/** Sends requests to the service. Each method returns once Kafka has the request durably. */
public final class Submitter implements AutoCloseable {
    private final KafkaAccess kafka;
    private final Producer<String, byte[]> producer;

    public Submitter(KafkaAccess kafka) throws IOException {
        this.kafka = kafka;
        try (SampleLog log = new SampleLog(kafka)) {
            log.createTopics();
        }
        producer = kafka.producer();
    }

    /** Uploads the files in chunks, then announces them. */
    public void submit(String id, Submission submission) throws IOException {
        List<Request.FileEntry> entries = new ArrayList<>();
        for (Map.Entry<String, Path> file : submission.files().entrySet()) {
            entries.add(new Request.FileEntry(
                    file.getKey(), upload(submission.project(), id, entries.size(), file.getValue())));
        }
        send(submission.request(id, entries));
    }

    public void send(Request request) throws IOException {
        KafkaAnswers.await(
                producer.send(new ProducerRecord<>(Topics.SAMPLES, request.project(), Json.write(request))), kafka);
    }

    private String upload(String project, String id, int number, Path file) throws IOException {
        MessageDigest digest = Checksums.digest();
        Deque<Future<?>> unacknowledged = new ArrayDeque<>();
        try (InputStream in = Files.newInputStream(file)) {
            long offset = 0;
            byte[] bytes;
            do {
                bytes = in.readNBytes(Chunk.MOST_BYTES);
                digest.update(bytes);
                ProducerRecord<String, byte[]> record = new ProducerRecord<>(Topics.SAMPLES, project, bytes);
                record.headers().add(Chunk.HEADER, new Chunk(id, number, offset).header());
                unacknowledged.add(producer.send(record));
                offset += bytes.length;
                awaitAllBut(16, unacknowledged);
            } while (bytes.length == Chunk.MOST_BYTES);
        }
        awaitAllBut(0, unacknowledged);
        return Checksums.finish(digest);
    }

    private void awaitAllBut(int left, Deque<Future<?>> unacknowledged) throws IOException {
        while (unacknowledged.size() > left) {
            KafkaAnswers.await(unacknowledged.remove(), kafka);
        }
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }
}
