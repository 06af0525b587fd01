package org.cellbraid.ops.watch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.cellbraid.actors.Tasks;
import org.cellbraid.actors.kafka.KafkaAccess;
import org.cellbraid.actors.kafka.Submission;
import org.cellbraid.actors.kafka.Submitter;
import org.cellbraid.actors.store.StateFolder;
import org.cellbraid.solvers.input.BadInputException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends each complete sample in a folder through Kafka, once. It polls, since shared file systems give no events, and
 * writes nothing there: what was sent is noted in the state folder.
 */
public final class DropFolder implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DropFolder.class);

    private final Path root;
    private final Path sent;
    private final KafkaAccess kafka;
    private final ScheduledExecutorService poller =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "cellbraid-watch"));

    public DropFolder(Path root, StateFolder state, KafkaAccess kafka) throws IOException {
        this.root = root;
        this.kafka = kafka;
        sent = Files.createDirectories(state.watched());
        var unused = poller.scheduleWithFixedDelay(this::poll, 0, 1, TimeUnit.SECONDS);
    }

    private void poll() {
        try {
            for (Drop drop : Drop.findIn(root)) {
                if (!Files.exists(sent.resolve(drop.id()))) {
                    send(drop);
                    Files.createFile(sent.resolve(drop.id()));
                }
            }
        } catch (IOException | RuntimeException e) {
            LOG.warn("The drop folder will be tried again: {}", Tasks.describe(e));
        }
    }

    private void send(Drop drop) throws IOException {
        try (Submitter submitter = new Submitter(kafka)) {
            Submission submission = drop.submission();
            submission.check();
            submitter.submit(drop.id(), submission);
        } catch (BadInputException e) {
            LOG.error("{} was not sent: {}. Mend it, then touch its marker", drop.folder(), e.getMessage());
        }
    }

    @Override
    public void close() {
        poller.shutdownNow();
    }
}
