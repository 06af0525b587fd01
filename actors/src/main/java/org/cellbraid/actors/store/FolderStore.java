package org.cellbraid.actors.store;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JacksonException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import org.cellbraid.formats.store.DamagedFileException;
import org.cellbraid.formats.store.RecordFile;
import org.cellbraid.solvers.jobs.ArrayStore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Arrays as files. All of them can be computed again, so they are not synced, and a damaged one counts as missing. */
record FolderStore(Path root) implements ArrayStore {
    private static final Logger LOG = LoggerFactory.getLogger(FolderStore.class);

    @Override
    public void put(String key, Object value) {
        Path file = root.resolve(key);
        try {
            Files.createDirectories(requireNonNull(file.getParent()));
            RecordFile.write(file, value);
        } catch (NoSuchFileException | FileAlreadyExistsException e) {
            // The second is how createDirectories reports a folder that vanished under it.
            LOG.debug("{} is not kept: a new epoch released its folder while it was being written", file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public <T> Optional<T> get(String key, Class<T> type) {
        try {
            return Optional.of(RecordFile.read(root.resolve(key), type));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (DamagedFileException | JacksonException e) {
            LOG.warn("{}; it is computed again", e.getMessage());
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void remove(String key) {
        Folders.delete(root.resolve(key));
    }
}
