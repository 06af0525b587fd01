package org.cellbraid.actors.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.cellbraid.formats.store.Checksums;
import org.cellbraid.formats.store.Durable;
import org.cellbraid.messages.project.Epoch;
import org.cellbraid.messages.project.ProjectState;
import org.cellbraid.messages.project.StoredSettings;
import org.cellbraid.messages.status.ProjectStatus;
import org.cellbraid.solvers.jobs.ArrayStore;

/** One project's files. Each has a name of its own and never changes; only the journal says which of them count. */
public record ProjectFolder(Path root) {
    /** A file this old that the journal does not name was left by a crash, and is not part of work under way. */
    static final Duration ABANDONED = Duration.ofDays(1);

    /** A sample, a setting's file or a model. */
    public Path file(String name) {
        return root.resolve("files").resolve(name);
    }

    /** A place for a new file, whose name ends as given. */
    public Path newFile(String ending) {
        try {
            return Durable.createFolders(root.resolve("files")).resolve(UUID.randomUUID() + ending);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Where the files of a request that was set aside are kept. */
    public Path setAside(String requestId) {
        return root.resolve("set-aside").resolve(Checksums.of(requestId));
    }

    /** What can be computed again: cells' coordinates, sketches and jobs. */
    public ArrayStore arrays() {
        return new FolderStore(root.resolve("arrays"));
    }

    public Map<String, Path> settingFiles(StoredSettings settings) {
        Map<String, Path> files = new TreeMap<>();
        settings.files().forEach((name, stored) -> files.put(name, file(stored.file())));
        return files;
    }

    /** A copy of what the journal says, from which the project is shown without being woken. */
    public Optional<ProjectStatus> status() {
        return new FolderStore(root).get("status", ProjectStatus.class);
    }

    public void writeStatus(ProjectStatus status) {
        new FolderStore(root).put("status", status);
    }

    /** Deletes what one state needed and the next does not. */
    public void release(ProjectState before, ProjectState after) {
        Set<Path> unused = used(before);
        unused.removeAll(used(after));
        unused.forEach(Folders::delete);
    }

    /** Deletes what crashes and cancelled fits left behind. */
    public void sweep(ProjectState state) {
        Set<Path> used = used(state);
        Stream.of("files", "set-aside", "arrays/reduced", "arrays/models", "arrays/jobs")
                .flatMap(folder -> Folders.list(root.resolve(folder)).stream())
                .filter(path -> !used.contains(path) && Folders.isOlder(path, ABANDONED))
                .forEach(Folders::delete);
    }

    private Set<Path> used(ProjectState state) {
        Set<Path> used = new HashSet<>(settingFiles(state.settings()).values());
        state.samples().forEach(sample -> used.add(file(sample.file())));
        state.answers().setAside().forEach(receipt -> used.add(setAside(receipt.id())));
        for (Epoch epoch : state.fits().epochs()) {
            used.add(file(epoch.file()));
            used.add(root.resolve("arrays/models").resolve(epoch.file()));
            used.addAll(settingFiles(epoch.settings()).values());
        }
        // Coordinates are as large as results, so only the current epoch's are kept; an older one's are computed again.
        state.fits()
                .current()
                .ifPresent(epoch -> epoch.bases()
                        .forEach(
                                basis -> used.add(root.resolve("arrays/reduced").resolve(basis))));
        return used;
    }
}
