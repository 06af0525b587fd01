package org.cellbraid.ops.server;

import java.net.URI;
import java.util.concurrent.CompletionException;
import org.apache.pekko.http.javadsl.Http;
import org.apache.pekko.http.javadsl.server.Route;
import org.cellbraid.actors.Service;
import org.cellbraid.solvers.input.BadInputException;

/** Serves the routes for as long as the actors run. */
final class HttpEndpoint {

    private HttpEndpoint() {}

    static URI bind(Service service, Route routes, String host, int port) {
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
