package org.cellbraid.actors.kafka;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.kafka.KafkaClientMetrics;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.cellbraid.actors.store.Journal;
import org.cellbraid.messages.kafka.Json;
import org.cellbraid.messages.kafka.Notice;
import org.cellbraid.messages.kafka.Topics;

/** Sends receipts and epoch events, and never one whose event a loss of power could still undo. */
public final class NoticeSender implements AutoCloseable {
    private final KafkaAccess kafka;
    private final Journal journal;
    private final Producer<String, byte[]> producer;
    private final KafkaClientMetrics clientMetrics;

    public NoticeSender(KafkaAccess kafka, Journal journal, MeterRegistry registry) {
        this.kafka = kafka;
        this.journal = journal;
        producer = kafka.producer();
        clientMetrics = new KafkaClientMetrics(producer);
        clientMetrics.bindTo(registry);
    }

    /** Returns once Kafka has them all. */
    public void send(List<Notice> notices) throws IOException {
        journal.sync();
        List<Future<?>> sent = new ArrayList<>();
        for (Notice notice : notices) {
            byte[] json = Json.write(notice);
            if (notice instanceof Notice.Receipt receipt && receipt.outcome() == Notice.Outcome.REJECTED) {
                sent.add(producer.send(new ProducerRecord<>(Topics.REJECTED, notice.project(), json)));
            }
            sent.add(producer.send(new ProducerRecord<>(Topics.ALIGNMENTS, notice.project(), json)));
        }
        for (Future<?> acknowledgement : sent) {
            KafkaAnswers.await(acknowledgement, kafka);
        }
    }

    @Override
    public void close() {
        clientMetrics.close();
        producer.close(Duration.ZERO);
    }
}
