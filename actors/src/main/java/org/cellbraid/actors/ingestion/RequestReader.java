package org.cellbraid.actors.ingestion;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.cellbraid.actors.Tasks;
import org.cellbraid.formats.store.Checksums;
import org.cellbraid.messages.kafka.Json;
import org.cellbraid.messages.kafka.Request;
import org.cellbraid.messages.project.ProjectState;
import org.cellbraid.solvers.input.BadInputException;

/** Reads a record's value as a request. */
final class RequestReader {
    /** A record that is no request, with as much of an address as it has, so that it too can be answered. */
    static final class Malformed extends Exception {
        private static final long serialVersionUID = 1;

        final String project;
        final String id;

        private Malformed(String project, String id, String reason) {
            super(reason);
            this.project = project;
            this.id = id;
        }
    }

    private RequestReader() {}

    static Request read(byte[] value) throws Malformed {
        JsonNode json = Json.MAPPER.missingNode();
        try {
            if (value.length > Request.MOST_BYTES) {
                throw new BadInputException(
                        "the record is larger than 1 MiB; send files as chunks, or name them under the data root");
            }
            json = Json.MAPPER.readTree(value);
            return parse(json);
        } catch (IOException | RuntimeException e) {
            String project = json.path("project").asText("");
            String id = json.path("id").asText("");
            throw new Malformed(
                    Request.isProjectName(project) ? project : ProjectState.UNADDRESSED,
                    Request.isId(id) ? id : Checksums.of(new String(value, StandardCharsets.ISO_8859_1)),
                    Tasks.brief(
                            e instanceof JsonProcessingException problem
                                    ? "the record is not a valid request: " + problem.getOriginalMessage()
                                    : Tasks.describe(e)));
        }
    }

    private static Request parse(JsonNode json) throws IOException {
        if (!json.isObject()) {
            throw new BadInputException("the record is not a JSON object");
        }
        // A newer version may have other fields and types, and should be refused for its version, not for them.
        Request.checkVersion(json.path("version").asLong());
        Request request = Json.MAPPER
                .reader()
                .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .treeToValue(json, Request.class);
        request.check();
        return request;
    }
}
