package org.cellbraid.ops.http;

import java.util.Map;
import org.apache.pekko.http.javadsl.model.ContentTypes;
import org.apache.pekko.http.javadsl.model.HttpResponse;
import org.apache.pekko.http.javadsl.model.StatusCode;
import org.cellbraid.messages.kafka.Json;

/** Answers in JSON. A failure is {@code {"error": "..."}}. */
final class JsonResponses {
    private JsonResponses() {}

    static HttpResponse json(Object value) {
        return written(Json.write(value));
    }

    static HttpResponse written(byte[] json) {
        return HttpResponse.create().withEntity(ContentTypes.APPLICATION_JSON, json);
    }

    static HttpResponse error(StatusCode status, String message) {
        return json(Map.of("error", message)).withStatus(status);
    }
}
