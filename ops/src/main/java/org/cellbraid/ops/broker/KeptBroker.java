package org.cellbraid.ops.broker;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.common.utils.internals.Exit;
import org.cellbraid.actors.store.Disk;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The embedded broker, kept through a full disk. Kafka halts its process when a write fails; here only the broker
 * stops, before that if there is time, and it starts again once there is room. Meanwhile it acknowledges nothing.
 */
public final class KeptBroker implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(KeptBroker.class);

    private final Path folder;
    private final int port;
    private final Disk disk;
    private final String address;
    private final AtomicBoolean failed = new AtomicBoolean();
    private final ScheduledExecutorService keeper =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "cellbraid-broker"));
    private @Nullable EmbeddedBroker broker;

    /** @param port zero for any free one */
    public KeptBroker(Path folder, int port, Disk disk) throws IOException {
        this.folder = folder;
        this.port = Ports.free(port).broker();
        this.disk = disk;
        if (disk.free() < disk.reserve() / 4) {
            disk.requireRoom(0);
        }
        broker = new EmbeddedBroker(folder, this.port);
        address = broker.address();
        Exit.Procedure fail = (status, message) -> {
            failed.set(true);
            throw new IllegalStateException("The broker cannot go on");
        };
        Exit.setHaltProcedure(fail);
        Exit.setExitProcedure(fail);
        var unused = keeper.scheduleWithFixedDelay(this::keep, 0, 200, TimeUnit.MILLISECONDS);
    }

    public String address() {
        return address;
    }

    private synchronized void keep() {
        try {
            if (broker != null && (failed.get() || disk.free() < disk.reserve() / 4)) {
                LOG.error("The broker stops until {} can be written; {} MiB are free", folder, disk.free() >> 20);
                broker.close();
                broker = null;
            } else if (broker == null && !keeper.isShutdown() && !disk.isFull()) {
                failed.set(false);
                broker = new EmbeddedBroker(folder, port);
                LOG.info("The broker runs again");
            }
        } catch (IOException | RuntimeException | Error e) {
            // Half a broker may hold its ports and locks, and only a new process is sure to be rid of it.
            LOG.error("The broker cannot be started again in this process, which therefore ends", e);
            Runtime.getRuntime().halt(1);
        }
    }

    @Override
    public synchronized void close() {
        keeper.shutdown();
        if (broker != null) {
            broker.close();
            broker = null;
        }
        Exit.resetHaltProcedure();
        Exit.resetExitProcedure();
    }
}
