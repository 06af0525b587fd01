package org.cellbraid.messages.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The published schemas describe what the service reads and writes. */
class SchemaTest {
    private static final Path SCHEMAS = Path.of(System.getProperty("cellbraid.root"), "docs/schema");

    @Test
    void requestsFitTheirSchema() throws IOException {
        Request submission = new Request(
                1,
                Request.Type.SUBMIT,
                "id",
                "p",
                "s",
                List.of(new Request.Source("rna", "a.h5ad")),
                Map.of("seed", "1"),
                Map.of("annotation", "a.gtf"),
                List.of(new Request.FileEntry("a.h5ad", "0".repeat(64))),
                true);
        for (Request request : List.of(submission, Request.retraction("p", "s"), Request.retry("p", "s"))) {
            assertThat(errors("request", request)).isEmpty();
        }
        assertThat(errors("request", Request.retraction("../p", "s"))).isNotEmpty();
    }

    @Test
    void noticesFitTheirSchema() throws IOException {
        for (Notice notice : List.of(
                new Notice.Receipt(1, "p", "id", "s", Notice.Outcome.STORED, "", 0),
                new Notice.Placed(1, "p", "s", 1, true, Map.of("rna", Map.of("matched", 1)), 0),
                new Notice.EpochPublished(1, "p", 1, true, "aligned", Map.of("rna", 1), List.of("s"), 0),
                new Notice.FitFailed(1, "p", "why", 0))) {
            assertThat(errors("notice", notice)).isEmpty();
        }
        assertThat(errors("notice", Map.of("type", "epoch", "version", 1, "project", "p", "time", 0)))
                .isNotEmpty();
    }

    private static List<?> errors(String schema, Object value) throws IOException {
        JsonNode json = Json.MAPPER.readTree(Json.write(value));
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(Files.readString(SCHEMAS.resolve(schema + ".schema.json")))
                .validate(json);
    }
}
