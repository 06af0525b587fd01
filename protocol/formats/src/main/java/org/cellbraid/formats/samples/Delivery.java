package org.cellbraid.formats.samples;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.cellbraid.formats.contents.Layout;
import org.cellbraid.formats.text.UserFiles;

/**
 * The files that reading a path would open, which are what must be sent to read it elsewhere.
 *
 * @param root a folder that holds the path and all the files
 */
public record Delivery(Path root, List<Path> files) {
    /** Opens no file: it goes by names alone. */
    public static Delivery of(Path path) {
        return UserFiles.read(path, () -> {
            Path absolute = path.toAbsolutePath().normalize();
            Layout layout = Layout.of(absolute);
            List<Path> files = Stream.concat(
                            layout.files().stream(),
                            layout.passedOver().stream().flatMap(raw -> raw.files().stream()))
                    .distinct()
                    .toList();
            Path root = Objects.requireNonNullElse(absolute.getParent(), absolute);
            for (Path file : files) {
                while (!file.startsWith(root)) {
                    root = requireNonNull(root.getParent());
                }
            }
            return new Delivery(root, files);
        });
    }
}
