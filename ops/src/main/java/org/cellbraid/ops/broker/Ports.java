package org.cellbraid.ops.broker;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.cellbraid.solvers.input.BadInputException;

/** The two loopback ports that the embedded broker listens on. */
record Ports(int broker, int controller) {
    /** @param wanted the broker's port, or zero for any free one */
    static Ports free(int wanted) throws IOException {
        // The first is held while the second is drawn, or the system may give the same one twice.
        try (ServerSocket broker = listen(wanted);
                ServerSocket controller = listen(0)) {
            return new Ports(broker.getLocalPort(), controller.getLocalPort());
        } catch (BindException | IllegalArgumentException e) {
            throw new BadInputException(
                    "port " + wanted + " is not free for the Kafka broker; choose another with --kafka-port", e);
        }
    }

    private static ServerSocket listen(int port) throws IOException {
        return new ServerSocket(port, 1, InetAddress.getLoopbackAddress());
    }
}
