package org.cellbraid.ops.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.commons.io.FileUtils;

/** A temporary folder that is removed when the process ends, on an interrupt too. */
final class ScratchFolder {
    private static final Queue<Runnable> USERS = new ConcurrentLinkedQueue<>();

    private ScratchFolder() {}

    static Path create() throws IOException {
        Path folder = Files.createTempDirectory("cellbraid-");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            USERS.forEach(Runnable::run);
            FileUtils.deleteQuietly(folder.toFile());
        }));
        return folder;
    }

    /** Stops something that uses the folder before it is removed. */
    static void beforeRemoval(Runnable stop) {
        USERS.add(stop);
    }
}
