package org.cellbraid.actors.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.List;
import org.cellbraid.formats.store.Checksums;
import org.cellbraid.formats.store.Durable;
import org.cellbraid.messages.status.ProjectStatus;
import org.cellbraid.solvers.input.BadInputException;

/** The layout of the folder in which the service keeps everything. */
public record StateFolder(Path root) {
    public ProjectFolder project(String name) {
        // The checksum keeps names apart on file systems that ignore letter case.
        return new ProjectFolder(
                root.resolve("projects").resolve(name + "-" + Checksums.of(name).substring(0, 8)));
    }

    public Path uploads() {
        return root.resolve("uploads");
    }

    public Path journal() {
        return root.resolve("journal");
    }

    public Path broker() {
        return root.resolve("kafka");
    }

    /** For files that nothing needs after the request that made them. */
    public Path scratch() {
        return root.resolve("scratch");
    }

    /** The last known status of every project, by name. */
    public List<ProjectStatus> statuses() {
        return Folders.list(root.resolve("projects")).stream()
                .flatMap(folder -> new ProjectFolder(folder).status().stream())
                .sorted(Comparator.comparing(ProjectStatus::name))
                .toList();
    }

    /** Claims the folder for this process, until the result is closed or the process ends. */
    public Closeable lock() throws IOException {
        FileChannel channel = FileChannel.open(
                Durable.createFolders(root).resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        FileLock lock = channel.tryLock();
        if (lock == null) {
            channel.close();
            throw new BadInputException(root + " is in use by another Cellbraid process");
        }
        return channel;
    }
}
