package org.cellbraid.ops.http;

import static org.apache.pekko.http.javadsl.server.Directives.complete;
import static org.apache.pekko.http.javadsl.server.Directives.concat;
import static org.apache.pekko.http.javadsl.server.Directives.get;
import static org.apache.pekko.http.javadsl.server.Directives.path;
import static org.apache.pekko.http.javadsl.server.Directives.pathPrefix;
import static org.apache.pekko.http.javadsl.server.Directives.respondWithDefaultHeaders;

import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.List;
import org.apache.pekko.http.javadsl.model.HttpHeader;
import org.apache.pekko.http.javadsl.model.StatusCodes;
import org.apache.pekko.http.javadsl.model.headers.RawHeader;
import org.apache.pekko.http.javadsl.server.Route;
import org.cellbraid.actors.Service;
import org.cellbraid.ops.monitoring.Exposition;
import org.cellbraid.ops.monitoring.Gauges;
import org.cellbraid.ops.monitoring.Monitor;

/** Everything that the service answers over HTTP. */
final class Routes {
    private static final List<HttpHeader> HEADERS = List.of(
            RawHeader.create(
                    "Content-Security-Policy",
                    "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"),
            RawHeader.create("X-Content-Type-Options", "nosniff"),
            RawHeader.create("Referrer-Policy", "no-referrer"),
            RawHeader.create("Cache-Control", "no-store"));

    private Routes() {}

    static Route of(Service service, PrometheusMeterRegistry registry) {
        Monitor monitor = Monitor.start(service);
        Gauges.bind(service, monitor, registry);
        Route routes = concat(
                path("healthz", () -> get(() -> complete("ok\n"))),
                path(
                        "readyz",
                        () -> get(() -> service.isConsuming()
                                ? complete("ready\n")
                                : complete(StatusCodes.SERVICE_UNAVAILABLE, "not consuming\n"))),
                path("metrics", () -> get(() -> complete(Exposition.of(registry)))),
                pathPrefix("api", new Api(service, monitor)::routes),
                Dashboard.routes());
        return respondWithDefaultHeaders(HEADERS, () -> routes);
    }
}
