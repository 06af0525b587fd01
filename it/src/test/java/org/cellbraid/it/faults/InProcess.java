package org.cellbraid.it.faults;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.cellbraid.ops.server.Configuration;
import org.cellbraid.ops.server.Server;

/** The service inside the test's own process, for what does not depend on a process. */
final class InProcess {
    private InProcess() {}

    static Server start(Path state, Optional<String> kafka, Optional<Path> dataRoot, String config) throws IOException {
        Path file = Form.config(Files.createDirectories(state.getParent()), config);
        Server server = new Server(new Server.Options(
                state, kafka, 0, 0, dataRoot, Optional.empty(), Configuration.load(Optional.of(file))));
        Form.eventually().until(server.service()::isConsuming);
        return server;
    }
}
