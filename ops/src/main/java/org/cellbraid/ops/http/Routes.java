package org.cellbraid.ops.http;

import static org.apache.pekko.http.javadsl.server.Directives.complete;
import static org.apache.pekko.http.javadsl.server.Directives.concat;
import static org.apache.pekko.http.javadsl.server.Directives.get;
import static org.apache.pekko.http.javadsl.server.Directives.path;
import static org.apache.pekko.http.javadsl.server.Directives.pathPrefix;

import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import org.apache.pekko.http.javadsl.model.StatusCodes;
import org.apache.pekko.http.javadsl.server.Route;
import org.cellbraid.actors.Service;

/** Everything that the service answers over HTTP. */
public final class Routes {
    private Routes() {}

    public static Route of(Service service, PrometheusMeterRegistry registry) {
        new JvmMemoryMetrics().bindTo(registry);
        new JvmThreadMetrics().bindTo(registry);
        return concat(
                path("healthz", () -> get(() -> complete("ok\n"))),
                path(
                        "readyz",
                        () -> get(() -> service.isConsuming()
                                ? complete("ready\n")
                                : complete(StatusCodes.SERVICE_UNAVAILABLE, "not consuming\n"))),
                path("metrics", () -> get(() -> complete(registry.scrape()))),
                pathPrefix("api", new Api(service)::routes));
    }
}
