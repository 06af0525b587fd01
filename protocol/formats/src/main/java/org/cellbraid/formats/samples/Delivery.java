package org.cellbraid.formats.samples;

import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.cellbraid.formats.text.Reading;

/**
 * The files that reading a path would open, which are what must be sent to read it elsewhere.
 *
 * @param root a folder that holds the path and all the files
 */
public record Delivery(Path root, List<Path> files) {
    public static Delivery of(Path path) {
        return Reading.of(path, () -> {
            Path absolute = path.toAbsolutePath().normalize();
            if (!Files.exists(absolute)) {
                throw new NoSuchFileException(path.toString());
            }
            return new Delivery(
                    Objects.requireNonNullElse(absolute.getParent(), absolute),
                    Files.isDirectory(absolute) ? MatrixFolder.find(absolute).files() : List.of(absolute));
        });
    }
}
