package org.cellbraid.actors.ingestion;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import org.cellbraid.actors.store.Folders;
import org.cellbraid.formats.store.Checksums;
import org.cellbraid.formats.store.Durable;
import org.cellbraid.formats.text.Reading;
import org.cellbraid.messages.kafka.Chunk;
import org.cellbraid.messages.kafka.Request;
import org.cellbraid.solvers.input.BadInputException;

/** The spool in which chunks wait for the request that names them. */
public record Uploads(Path root, Duration expiry) {
    /** Returns once the bytes are on disk. Writing a chunk again changes nothing. */
    void write(Chunk chunk, byte[] bytes) throws IOException {
        Path file = Durable.createFolders(folder(chunk.requestId())).resolve(Integer.toString(chunk.file()));
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            ByteBuffer buffer = ByteBuffer.wrap(bytes);
            while (buffer.hasRemaining()) {
                channel.write(buffer, chunk.offset() + buffer.position());
            }
        }
        Durable.sync(file);
    }

    /** A folder in which the request's files have their names. The spool stays, so this can be done again. */
    Path assemble(Request request) throws IOException {
        Path named = folder(request.id()).resolve("named");
        Folders.delete(named);
        Files.createDirectories(named);
        for (int number = 0; number < request.files().size(); number++) {
            String name = request.files().get(number).path();
            Path spooled = folder(request.id()).resolve(Integer.toString(number));
            if (!Files.exists(spooled)) {
                throw new BadInputException(
                        name + ": no chunk of this file arrived, or its upload expired; send it again");
            }
            Path link = Reading.of(name, () -> named.resolve(name).normalize());
            if (!link.startsWith(named) || Files.exists(link)) {
                throw new BadInputException("'" + name + "' cannot be the name of an uploaded file");
            }
            Files.createDirectories(requireNonNull(link.getParent()));
            Files.createLink(link, spooled);
        }
        return named;
    }

    void remove(String requestId) {
        Folders.delete(folder(requestId));
    }

    /** Deletes the uploads that were never announced. */
    void expire() {
        for (Path upload : Folders.list(root)) {
            if (Folders.isOlder(upload, expiry)
                    && Folders.list(upload).stream().allMatch(file -> Folders.isOlder(file, expiry))) {
                Folders.delete(upload);
            }
        }
    }

    private Path folder(String requestId) {
        return root.resolve(Checksums.of(requestId));
    }
}
