package org.cellbraid.ops.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.cellbraid.messages.kafka.Json;
import org.cellbraid.messages.status.IngestionStatus;
import org.cellbraid.messages.status.ProjectStatus;
import org.cellbraid.solvers.input.BadInputException;

/** Calls a running service. What it refuses is a {@link BadInputException}; what goes wrong, an {@link IOException}. */
public record ApiClient(URI server) {
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration ASK_AGAIN = Duration.ofSeconds(15);

    public JsonNode projects() throws IOException {
        return json("GET", "projects", JsonNode.class);
    }

    public ProjectStatus project(String name) throws IOException {
        return json("GET", path(name), ProjectStatus.class);
    }

    /** Waits until all that Kafka holds now is stored, then for a settled epoch that covers it, and gives its number. */
    public int awaitSettled(String project, Duration limit) throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(limit);
        IngestionStatus ingestion = json("GET", "ingestion", IngestionStatus.class);
        while (ingestion.lag() > 0) {
            pause(deadline, "samples are still being taken in");
            ingestion = new IngestionStatus(
                    ingestion.ends(),
                    patiently(deadline, "GET", "ingestion", IngestionStatus.class)
                            .stored());
        }
        long revision = settle(project, deadline);
        Instant asked = Instant.now();
        while (true) {
            ProjectStatus status = patiently(deadline, "GET", path(project), ProjectStatus.class);
            if (status.phase() == ProjectStatus.Phase.WAITING) {
                throw new BadInputException("project " + project + " is " + status.detail());
            }
            if (status.settledRevision() >= revision) {
                return status.epochs().stream()
                        .filter(epoch -> epoch.settled() && epoch.exportable())
                        .findFirst()
                        .orElseThrow()
                        .number();
            }
            if (status.phase() == ProjectStatus.Phase.FAILED) {
                throw new IOException("project " + project + ": " + status.detail());
            }
            // A restart, or a move to another node, makes the project forget the request.
            if (Instant.now().isAfter(asked.plus(ASK_AGAIN))) {
                settle(project, deadline);
                asked = Instant.now();
            }
            pause(deadline, status.detail());
        }
    }

    private long settle(String project, Instant deadline) throws IOException, InterruptedException {
        return patiently(deadline, "POST", path(project) + "/settle", JsonNode.class)
                .path("revision")
                .asLong();
    }

    /** Waits out a restart of the service, or an outage behind it. */
    private <T> T patiently(Instant deadline, String method, String path, Class<T> type)
            throws IOException, InterruptedException {
        while (true) {
            try {
                return json(method, path, type);
            } catch (IOException e) {
                pause(deadline, String.valueOf(e.getMessage()));
            }
        }
    }

    /** Writes the files of an epoch's result, or of the current one's, into a folder. */
    public void download(String project, OptionalInt epoch, Path folder) throws IOException {
        String query = epoch.isPresent() ? "?epoch=" + epoch.getAsInt() : "";
        try (ZipInputStream zip =
                new ZipInputStream(new BufferedInputStream(open("GET", path(project) + "/export" + query), 1 << 18))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                Files.copy(zip, folder.resolve(Path.of(entry.getName()).getFileName()));
            }
        }
    }

    private static void pause(Instant deadline, String state) throws IOException, InterruptedException {
        if (Instant.now().isAfter(deadline)) {
            throw new IOException("the time limit passed: " + state);
        }
        Thread.sleep(POLL.toMillis());
    }

    private static String path(String project) {
        return "projects/" + URLEncoder.encode(project, StandardCharsets.UTF_8);
    }

    private <T> T json(String method, String path, Class<T> type) throws IOException {
        try (InputStream body = open(method, path)) {
            return Json.MAPPER.readValue(body, type);
        }
    }

    /** On the older client, which starts in a tenth of the newer one's time. */
    private InputStream open(String method, String path) throws IOException {
        HttpURLConnection connection =
                (HttpURLConnection) URI.create(server.toString().replaceFirst("/*$", "/api/") + path)
                        .toURL()
                        .openConnection();
        connection.setRequestMethod(method);
        connection.setRequestProperty("Accept", "*/*");
        connection.setConnectTimeout(10_000);
        // The token goes to the named service and nowhere else.
        connection.setInstanceFollowRedirects(false);
        Optional.ofNullable(System.getenv("CELLBRAID_TOKEN"))
                .ifPresent(token ->
                        connection.setRequestProperty("Authorization", "Bearer " + token.replaceAll("\\s", "")));
        int status;
        try {
            status = connection.getResponseCode();
        } catch (IOException e) {
            throw new IOException("no service answers at " + server + "; is 'cellbraid serve' running there?", e);
        }
        if (status == HttpURLConnection.HTTP_OK) {
            return connection.getInputStream();
        }
        boolean explained = String.valueOf(connection.getContentType()).startsWith("application/json");
        String message = explained
                ? Json.MAPPER
                        .readTree(connection.getErrorStream())
                        .path("error")
                        .asText()
                : server + " answered with status " + status;
        if (status < HttpURLConnection.HTTP_INTERNAL_ERROR) {
            throw new BadInputException(message);
        }
        throw new IOException(message);
    }
}
