package org.cellbraid.ops.cli;

import java.net.URI;
import java.util.Set;
import org.cellbraid.ops.client.ApiClient;
import org.cellbraid.solvers.input.BadInputException;
import picocli.CommandLine.Option;

/** The option of the commands that call a running service. */
final class ServerOption {
    @Option(names = "--server", paramLabel = "URL", description = "The service's address (default: ${DEFAULT-VALUE}).")
    private URI server = URI.create("http://127.0.0.1:" + PortOptions.HTTP);

    ApiClient client() {
        if (!Set.of("http", "https").contains(String.valueOf(server.getScheme())) || server.getHost() == null) {
            throw new BadInputException("--server must be an address such as http://127.0.0.1:" + PortOptions.HTTP
                    + ", not '" + server + "'");
        }
        return new ApiClient(server);
    }
}
