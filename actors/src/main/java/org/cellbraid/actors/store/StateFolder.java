package org.cellbraid.actors.store;

import com.fasterxml.jackson.core.JacksonException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.cellbraid.formats.store.Checksums;
import org.cellbraid.formats.store.Durable;
import org.cellbraid.messages.kafka.Json;
import org.cellbraid.messages.status.ProjectStatus;
import org.cellbraid.solvers.input.BadInputException;

/** The layout of the folder in which the service keeps everything. */
public record StateFolder(Path root) {
    /** The version of the layout and of the journal's events. */
    public static final int FORMAT = 1;

    /** @param id ties the folder to its journal */
    private record Mark(int format, String id) {}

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

    /** Notes which samples of the drop folder have been sent. */
    public Path watched() {
        return root.resolve("watched");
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

    /** Deletes what ended requests left in the scratch folder, where other nodes may have newer ones under way. */
    public void clearScratch(boolean shared) {
        Folders.list(scratch()).stream()
                .filter(path -> !shared || Folders.isOlder(path, ProjectFolder.ABANDONED))
                .forEach(Folders::delete);
    }

    boolean hasProjects() {
        return !Folders.list(root.resolve("projects")).isEmpty();
    }

    /** The folder's id, which it is given if it has none. */
    String id() throws IOException {
        if (mark().isEmpty()) {
            Path partial = Files.write(
                    root.resolve("store.json.partial"),
                    Json.write(new Mark(FORMAT, UUID.randomUUID().toString())));
            Durable.sync(partial);
            Durable.sync(Files.move(partial, root.resolve("store.json"), StandardCopyOption.ATOMIC_MOVE));
        }
        return mark().orElseThrow().id();
    }

    private Optional<Mark> mark() throws IOException {
        Path file = root.resolve("store.json");
        try {
            return Optional.of(Json.MAPPER.readValue(Files.readAllBytes(file), Mark.class));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (JacksonException e) {
            throw new IOException("The stored file " + file + " is damaged; restore it from a backup", e);
        }
    }

    /**
     * Claims the folder until the result is closed or the process ends, and refuses one that a newer release wrote.
     *
     * @param shared whether other nodes of a cluster may claim it too
     */
    public Closeable lock(boolean shared) throws IOException {
        int format = mark().map(Mark::format).orElse(FORMAT);
        if (format > FORMAT) {
            throw new BadInputException("%s has format version %d, but this Cellbraid reads up to %d: upgrade it"
                    .formatted(root, format, FORMAT));
        }
        FileChannel channel = FileChannel.open(
                Durable.createFolders(root).resolve("lock"),
                StandardOpenOption.CREATE,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE);
        if (channel.tryLock(0, Long.MAX_VALUE, shared) == null) {
            channel.close();
            throw new BadInputException(root + " is in use by another Cellbraid process");
        }
        return channel;
    }
}
