package org.cellbraid.ops.http;

import static org.apache.pekko.http.javadsl.server.Directives.complete;
import static org.apache.pekko.http.javadsl.server.Directives.concat;
import static org.apache.pekko.http.javadsl.server.Directives.encodeResponse;
import static org.apache.pekko.http.javadsl.server.Directives.get;
import static org.apache.pekko.http.javadsl.server.Directives.path;
import static org.apache.pekko.http.javadsl.server.Directives.pathSingleSlash;

import org.apache.pekko.http.javadsl.model.ContentType;
import org.apache.pekko.http.javadsl.model.ContentTypes;
import org.apache.pekko.http.javadsl.model.HttpCharsets;
import org.apache.pekko.http.javadsl.model.HttpEntities;
import org.apache.pekko.http.javadsl.model.MediaTypes;
import org.apache.pekko.http.javadsl.server.Route;
import org.cellbraid.ops.view.WebFiles;

/** The dashboard's page, script and style. */
final class Dashboard {
    private Dashboard() {}

    static Route routes() {
        return get(() -> encodeResponse(() -> concat(
                pathSingleSlash(() -> file(ContentTypes.TEXT_HTML_UTF8, WebFiles.read("dashboard.html"))),
                path(
                        "dashboard.js",
                        () -> file(
                                MediaTypes.APPLICATION_JAVASCRIPT.toContentType(HttpCharsets.UTF_8),
                                WebFiles.projectScript("service.js", "dashboard.js"))),
                path(
                        WebFiles.STYLE,
                        () -> file(
                                MediaTypes.TEXT_CSS.toContentType(HttpCharsets.UTF_8),
                                WebFiles.read(WebFiles.STYLE))))));
    }

    private static Route file(ContentType.NonBinary type, String text) {
        return complete(HttpEntities.create(type, text));
    }
}
