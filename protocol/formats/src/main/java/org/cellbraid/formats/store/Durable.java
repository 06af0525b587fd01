package org.cellbraid.formats.store;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Steps that make a file survive a loss of power. */
public final class Durable {
    private Durable() {}

    /** Syncs a file or a folder, and the entry that names it. */
    public static void sync(Path path) throws IOException {
        force(path);
        force(requireNonNull(path.toAbsolutePath().getParent()));
    }

    /** Creates a folder and any missing above it, syncing each new entry. */
    public static Path createFolders(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            createFolders(requireNonNull(folder.toAbsolutePath().getParent()));
            sync(Files.createDirectories(folder));
        }
        return folder;
    }

    private static void force(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path, StandardOpenOption.READ)) {
            channel.force(true);
        }
    }
}
