package org.cellbraid.actors.ingestion;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.kafka.common.TopicPartition;
import org.cellbraid.actors.ServiceMetrics;
import org.cellbraid.actors.Tasks;
import org.cellbraid.actors.kafka.SampleLog;
import org.cellbraid.messages.kafka.Topics;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What is done before the samples topic is read, and every few seconds while it is. */
public final class Upkeep {
    private static final Logger LOG = LoggerFactory.getLogger(Upkeep.class);

    private final SampleLog log;
    private final Uploads uploads;
    private final boolean deletesStored;
    private final ServiceMetrics metrics;
    private long reportedLoss;

    /** @param deletesStored whether records are deleted from Kafka once they are stored */
    public Upkeep(SampleLog log, Uploads uploads, boolean deletesStored, ServiceMetrics metrics) {
        this.log = log;
        this.uploads = uploads;
        this.deletesStored = deletesStored;
        this.metrics = metrics;
    }

    /** Returns the topic's partitions. */
    synchronized List<TopicPartition> run() throws IOException {
        log.createTopics();
        long lost = log.lostRecords();
        if (lost > reportedLoss) {
            metrics.lost(lost - reportedLoss);
            LOG.error(
                    "Kafka dropped {} records of {} before they were stored; their samples must be sent again",
                    lost - reportedLoss,
                    Topics.SAMPLES);
        }
        reportedLoss = lost;
        try {
            if (log.status().lag() == 0) {
                uploads.expire();
            }
            if (deletesStored) {
                log.deleteStoredRecords();
            }
        } catch (IOException | UncheckedIOException e) {
            LOG.warn("Stored records could not be cleared: {}", Tasks.describe(e));
        }
        return log.partitions();
    }
}
