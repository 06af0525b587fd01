package org.cellbraid.actors.ingestion;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.cellbraid.actors.ServiceMetrics;
import org.cellbraid.actors.Tasks;
import org.cellbraid.actors.projects.ProjectClient;
import org.cellbraid.actors.store.Journal;
import org.cellbraid.formats.store.Checksums;
import org.cellbraid.messages.kafka.Chunk;
import org.cellbraid.messages.kafka.Json;
import org.cellbraid.messages.kafka.Request;
import org.cellbraid.messages.project.ProjectCommand;
import org.cellbraid.messages.project.ProjectState;
import org.cellbraid.messages.project.StoredSettings;
import org.cellbraid.solvers.input.BadInputException;

/**
 * Handles one record to the point at which its offset may be committed. A fault of the record becomes a rejection; a
 * fault of the machine is thrown, so that the record comes again.
 */
public record Reception(
        Uploads uploads, SampleStorer storer, ProjectClient projects, Journal journal, ServiceMetrics metrics) {
    private static final int LONGEST_REASON = 2_000;

    void receive(ConsumerRecord<byte[], byte[]> record) throws IOException {
        byte[] value = Objects.requireNonNullElse(record.value(), new byte[0]);
        Header header = record.headers().lastHeader(Chunk.HEADER);
        Optional<Chunk> chunk = Optional.ofNullable(header).map(Header::value).flatMap(Chunk::parse);
        if (chunk.isPresent()) {
            uploads.write(chunk.get(), value);
        } else {
            String id = answer(value);
            journal.sync();
            uploads.remove(id);
        }
        metrics.recordHandled();
    }

    /** Returns the request's id. */
    private String answer(byte[] value) throws IOException {
        JsonNode json = Json.MAPPER.missingNode();
        Request request;
        try {
            json = Json.MAPPER.readTree(value);
            request = parse(json);
        } catch (IOException | BadInputException e) {
            String project = json.path("project").asText("");
            String given = json.path("id").asText("");
            String id = Request.isId(given) ? given : Checksums.of(new String(value, StandardCharsets.ISO_8859_1));
            String reason = e instanceof JsonProcessingException problem
                    ? "the record is not a valid request: " + problem.getOriginalMessage()
                    : Tasks.describe(e);
            reject(
                    Request.isProjectName(project) ? project : ProjectState.UNADDRESSED,
                    id,
                    "",
                    reason,
                    ServiceMetrics.Rejection.MALFORMED);
            return id;
        }
        if (request.type() == Request.Type.RETRACT) {
            projects.await(
                    request.project(), replyTo -> new ProjectCommand.Retract(request.id(), request.sample(), replyTo));
        } else {
            submit(request);
        }
        return request.id();
    }

    private static Request parse(JsonNode json) throws IOException {
        if (!json.isObject()) {
            throw new BadInputException("the record is not a JSON object");
        }
        // A newer version may have other fields, and should be refused for its version, not for them.
        boolean strict = json.path("version").asInt() <= Json.VERSION;
        Request request = (strict
                        ? Json.MAPPER.reader().with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                        : Json.MAPPER.reader())
                .treeToValue(json, Request.class);
        request.check();
        return request;
    }

    private void submit(Request request) throws IOException {
        ProjectState before = projects.await(request.project(), ProjectCommand.GetState::new);
        if (before.receipts().containsKey(request.id())) {
            projects.await(
                    request.project(),
                    replyTo -> new ProjectCommand.Submit(
                            request.id(), request.sample(), List.of(), StoredSettings.NONE, replyTo));
            return;
        }
        SampleStorer.Stored stored;
        try {
            stored = storer.store(request, before);
        } catch (BadInputException e) {
            reject(
                    request.project(),
                    request.id(),
                    request.sample(),
                    Tasks.describe(e),
                    ServiceMetrics.Rejection.INPUT);
            return;
        }
        stored.discardUnusedBy(projects.await(
                request.project(),
                replyTo -> new ProjectCommand.Submit(
                        request.id(), request.sample(), stored.samples(), stored.settings(), replyTo)));
    }

    private void reject(String project, String id, String sample, String reason, ServiceMetrics.Rejection kind)
            throws IOException {
        String brief = reason.substring(0, Math.min(reason.length(), LONGEST_REASON));
        projects.await(project, replyTo -> new ProjectCommand.Reject(id, sample, brief, replyTo));
        metrics.rejected(kind, 1);
    }
}
