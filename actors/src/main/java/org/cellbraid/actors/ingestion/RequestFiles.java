package org.cellbraid.actors.ingestion;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.cellbraid.actors.Fault;
import org.cellbraid.formats.samples.Delivery;
import org.cellbraid.formats.store.Checksums;
import org.cellbraid.formats.text.UserFiles;
import org.cellbraid.messages.kafka.Request;
import org.cellbraid.solvers.input.BadInputException;

/** The files that a request names, which must all lie under one folder and have the checksums that it gives. */
final class RequestFiles {
    private final Path root;

    RequestFiles(Request request, Path root) throws IOException {
        this.root = root.toRealPath();
        for (Request.FileEntry entry : request.files()) {
            Path file = file(entry.path());
            if (!UserFiles.read(entry.path(), () -> Checksums.of(file)).equalsIgnoreCase(entry.sha256())) {
                throw new BadInputException(entry.path()
                        + ": the checksum is wrong, so the file is incomplete or has changed; send it again");
            }
        }
    }

    /** A file or folder, which may be named from the root or in full. */
    Path file(String name) {
        return inside(UserFiles.read(name, () -> root.resolve(name).normalize()), name);
    }

    /** The same, for an input, whose reader may open other files beside it. */
    Path input(String name) {
        Path path = file(name);
        Delivery.of(path).files().forEach(file -> inside(file, name));
        return path;
    }

    /** A message without the service's own paths. */
    String shorten(String message) {
        return message.replace(root + File.separator, "");
    }

    private Path inside(Path path, String name) {
        try {
            if (path.toRealPath().startsWith(root) && (Files.isRegularFile(path) || Files.isDirectory(path))) {
                return path;
            }
        } catch (IOException e) {
            // Unless the machine failed, answered as a file outside the root is, so that a record cannot learn what
            // exists.
            if (Fault.isOfTheMachine(e)) {
                throw new UncheckedIOException(e);
            }
        }
        throw new BadInputException(name + ": there is no such file under the data root or in the upload");
    }
}
