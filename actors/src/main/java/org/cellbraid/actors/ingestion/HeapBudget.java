package org.cellbraid.actors.ingestion;

import java.io.Closeable;
import java.util.concurrent.Semaphore;
import org.cellbraid.actors.Watchdog;

/** The share of the heap that samples may take while they are read. One that would overdraw it waits its turn. */
public final class HeapBudget {
    private static final int MEBIBYTES = (int) ((Runtime.getRuntime().maxMemory() >> 20) * 2 / 3);

    private final Semaphore free = new Semaphore(MEBIBYTES, true);

    /** @throws Watchdog.Stopped if the whole share would not do */
    Closeable claim(long bytes) throws InterruptedException {
        long wanted = bytes >> 20;
        if (wanted > MEBIBYTES) {
            throw new Watchdog.Stopped(
                    "reading it needs about %d MiB of memory, and the service has %d for that; raise -Xmx in CELLBRAID_JAVA_OPTS"
                            .formatted(wanted, MEBIBYTES));
        }
        free.acquire((int) wanted);
        return () -> free.release((int) wanted);
    }
}
