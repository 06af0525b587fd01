package org.cellbraid.ops.server;

import java.net.URI;
import java.util.concurrent.CompletionException;
import org.apache.pekko.http.javadsl.Http;
import org.apache.pekko.http.javadsl.server.Route;
import org.cellbraid.actors.Service;
import org.cellbraid.solvers.input.BadInputException;

/** Serves the routes on loopback, for as long as the actors run. */
final class HttpEndpoint {
    private static final String HOST = "127.0.0.1";

    private HttpEndpoint() {}

    static URI bind(Service service, Route routes, int port) {
        try {
            int bound = Http.get(service.system())
                    .newServerAt(HOST, port)
                    .bind(routes)
                    .toCompletableFuture()
                    .join()
                    .localAddress()
                    .getPort();
            return URI.create("http://" + HOST + ":" + bound);
        } catch (CompletionException | IllegalArgumentException e) {
            throw new BadInputException("port " + port + " is not free for HTTP; choose another with --http-port", e);
        }
    }
}
