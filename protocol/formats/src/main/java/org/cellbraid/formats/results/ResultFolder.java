package org.cellbraid.formats.results;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.pipeline.Alignment;

/** A result folder in the making. It appears whole or not at all, and replaces nothing but an earlier result. */
public final class ResultFolder implements Closeable {
    private final Path target;
    private final Path staging;

    /** Refuses an unusable target at once, before any work is spent on it. */
    public ResultFolder(Path named) throws IOException {
        target = Files.exists(named)
                ? named.toRealPath()
                : named.toAbsolutePath().normalize();
        checkReplaceable();
        try {
            Path parent = Files.createDirectories(requireNonNull(target.getParent()));
            staging = Files.createDirectory(
                    parent.resolve("." + target.getFileName() + "." + UUID.randomUUID() + ".partial"));
        } catch (FileSystemException e) {
            throw new BadInputException(
                    named + ": no result folder can be made there, since " + e.getFile() + " cannot be created", e);
        }
    }

    /** Writes every file of a result but the report, which the command line adds. */
    public static void write(Alignment alignment, Path target) throws IOException {
        try (ResultFolder folder = new ResultFolder(target)) {
            ResultFiles.write(new Result(alignment, List.of(), Map::of, Map.of()), folder.staging());
            folder.publish();
        }
    }

    /** Where the files are written. */
    public Path staging() {
        return staging;
    }

    public void publish() throws IOException {
        checkReplaceable();
        Path earlier = staging.resolveSibling(staging.getFileName() + ".old");
        if (Files.exists(target)) {
            Files.move(target, earlier, StandardCopyOption.ATOMIC_MOVE);
        }
        Files.move(staging, target, StandardCopyOption.ATOMIC_MOVE);
        delete(earlier);
    }

    private void checkReplaceable() throws IOException {
        if (!Files.exists(target)) {
            return;
        }
        if (!Files.isDirectory(target)) {
            throw new BadInputException(target + " is a file; give a new or empty folder for the result");
        }
        try (Stream<Path> listing = Files.list(target)) {
            List<String> names =
                    listing.map(file -> file.getFileName().toString()).sorted().toList();
            boolean earlierResult = names.contains(ResultFiles.CELLS) && Summary.isOne(target.resolve(Summary.FILE));
            for (String name : names) {
                if (!earlierResult || !ResultFiles.NAMES.contains(name) || Files.isDirectory(target.resolve(name))) {
                    throw new BadInputException(
                            "%s holds %s, which is no part of an earlier result; give a new or empty folder"
                                    .formatted(target, name));
                }
            }
        }
    }

    private static void delete(Path folder) throws IOException {
        if (Files.exists(folder)) {
            PathUtils.deleteDirectory(folder);
        }
    }

    @Override
    public void close() throws IOException {
        delete(staging);
    }
}
