package org.cellbraid.actors.store;

import com.typesafe.config.Config;
import java.io.IOException;
import java.nio.file.Path;

/**
 * The file system of the state folder.
 *
 * @param reserve the bytes that samples and fits leave free, for the journal and the broker
 */
public record Disk(Path folder, long reserve) {
    public static Disk of(StateFolder state, Config config) {
        return new Disk(
                state.root(),
                Math.min(
                        config.getBytes("cellbraid.disk.reserve"),
                        state.root().toFile().getTotalSpace() / 10));
    }

    public long free() {
        return folder.toFile().getUsableSpace();
    }

    public boolean isFull() {
        return free() < reserve;
    }

    public void requireRoom(long bytes) throws IOException {
        if (free() - bytes < reserve) {
            throw new IOException("the disk of %s is full: %d MiB are free, and %d are needed"
                    .formatted(folder, free() >> 20, ((reserve + bytes) >> 20) + 1));
        }
    }
}
