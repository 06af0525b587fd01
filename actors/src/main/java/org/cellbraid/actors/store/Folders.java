package org.cellbraid.actors.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** Listing and clearing of folders that other threads may be changing. */
public final class Folders {
    private Folders() {}

    /** A folder's entries; none if it does not exist. */
    public static List<Path> list(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.toList();
        } catch (NoSuchFileException e) {
            return List.of();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Deletes a file or a folder if it can. What is left is found by a later sweep. */
    public static void delete(Path path) {
        FileUtils.deleteQuietly(path.toFile());
    }

    public static boolean isOlder(Path path, Duration age) {
        return path.toFile().lastModified() < System.currentTimeMillis() - age.toMillis();
    }
}
