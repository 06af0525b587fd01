package org.cellbraid.ops.http;

import com.typesafe.config.Config;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.net.URI;
import java.util.concurrent.CompletionException;
import org.apache.pekko.http.javadsl.Http;
import org.apache.pekko.http.javadsl.server.Route;
import org.cellbraid.actors.Service;
import org.cellbraid.solvers.input.BadInputException;

/** Serves the routes behind their guard, for as long as the actors run. */
public final class HttpEndpoint {
    private final HttpGuard guard;

    /** @throws BadInputException if the configuration would let strangers in */
    public HttpEndpoint(Config config) {
        guard = HttpGuard.of(config);
    }

    /** @param port zero for any free one */
    public URI bind(Service service, PrometheusMeterRegistry registry, int port) {
        String host = guard.host();
        Route routes = guard.around(Routes.of(service, registry));
        try {
            int bound = Http.get(service.system())
                    .newServerAt(host, port)
                    .bind(routes)
                    .toCompletableFuture()
                    .join()
                    .localAddress()
                    .getPort();
            return URI.create("http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + bound);
        } catch (CompletionException | IllegalArgumentException e) {
            throw new BadInputException(
                    "port " + port + " of " + host + " is not free for HTTP; choose another with --http-port", e);
        }
    }
}
