package org.cellbraid.actors.ingestion;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JacksonException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.cellbraid.actors.Tasks;
import org.cellbraid.actors.store.Folders;
import org.cellbraid.formats.store.Checksums;
import org.cellbraid.formats.store.Durable;
import org.cellbraid.formats.text.UserFiles;
import org.cellbraid.messages.kafka.Chunk;
import org.cellbraid.messages.kafka.Json;
import org.cellbraid.messages.kafka.Request;
import org.cellbraid.solvers.input.BadInputException;

/**
 * The spool: a folder for each request, in which its chunks wait for it and its failures are counted. Two nodes may
 * handle one record at once, so every step can be repeated and none disturbs another.
 */
public record Uploads(Path root, Duration expiry) {
    private static final String REQUEST = "request.json";

    /** Returns once the bytes are on disk. A chunk that leaves a gap is dropped, and its request then rejected. */
    void write(Chunk chunk, byte[] bytes) throws IOException {
        Path file = Durable.createFolders(folder(chunk.requestId())).resolve(Integer.toString(chunk.file()));
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            if (chunk.offset() > Math.min(channel.size(), Chunk.LARGEST_FILE)) {
                return;
            }
            ByteBuffer buffer = ByteBuffer.wrap(bytes);
            while (buffer.hasRemaining()) {
                channel.write(buffer, chunk.offset() + buffer.position());
            }
        }
        Durable.sync(file);
    }

    /** A new folder in which the request's files have their names. */
    Path assemble(Request request) throws IOException {
        Path named = Files.createDirectories(folder(request.id()).resolve("named-" + UUID.randomUUID()));
        List<Path> links = new ArrayList<>();
        for (Request.FileEntry entry : request.files()) {
            String name = entry.path();
            Path spooled = folder(request.id()).resolve(Integer.toString(links.size()));
            if (Files.notExists(spooled)) {
                throw new BadInputException(
                        name + ": no chunk of this file arrived, or its upload expired; send it again");
            }
            if (Files.size(spooled) > Chunk.LARGEST_FILE) {
                throw new BadInputException(
                        name + ": an uploaded file can have at most " + (Chunk.LARGEST_FILE >> 30) + " GiB");
            }
            Path link = UserFiles.read(name, () -> named.resolve(name).normalize());
            if (!link.startsWith(named) || Files.exists(link) || links.stream().anyMatch(link::startsWith)) {
                throw new BadInputException("'" + name + "' cannot be the name of an uploaded file");
            }
            Files.createDirectories(requireNonNull(link.getParent()));
            links.add(Files.createLink(link, spooled));
        }
        return named;
    }

    /** Notes a failure of the request's own, and returns the reasons of all so far. */
    List<String> countFailure(String requestId, String reason) throws IOException {
        Path file = Durable.createFolders(folder(requestId)).resolve("failures");
        Files.write(file, List.of(Tasks.brief(reason)), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        Durable.sync(file);
        return failures(requestId);
    }

    List<String> failures(String requestId) throws IOException {
        Path file = folder(requestId).resolve("failures");
        return Files.exists(file)
                ? new String(Files.readAllBytes(file), StandardCharsets.UTF_8)
                        .lines()
                        .toList()
                : List.of();
    }

    /** Keeps the request and its chunks in a folder where they do not expire. */
    void keep(Request request, Path kept) throws IOException {
        link(request, folder(request.id()), kept);
        Durable.sync(Files.write(kept.resolve(REQUEST), Json.write(request)));
    }

    /** Brings a kept request back under a new id. */
    Request restore(Path kept, String id) throws IOException {
        Request request;
        try {
            request = Json.MAPPER
                    .readValue(Files.readAllBytes(kept.resolve(REQUEST)), Request.class)
                    .withId(id);
        } catch (NoSuchFileException | JacksonException e) {
            throw new BadInputException(
                    "the stored file " + kept.resolve(REQUEST) + " is damaged; submit the sample again", e);
        }
        link(request, kept, folder(id));
        return request;
    }

    private static void link(Request request, Path from, Path to) throws IOException {
        Durable.createFolders(to);
        for (int number = 0; number < request.files().size(); number++) {
            String name = Integer.toString(number);
            if (Files.exists(from.resolve(name)) && Files.notExists(to.resolve(name))) {
                Files.createLink(to.resolve(name), from.resolve(name));
            }
        }
    }

    void remove(String requestId) {
        Folders.delete(folder(requestId));
    }

    /** Deletes the uploads that were never announced. Only for when no record waits, as one might announce them. */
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
