package org.cellbraid.actors.cluster;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import org.cellbraid.solvers.input.BadInputException;

/** Tells addresses that only this machine can reach from all others. */
public final class Addresses {
    private Addresses() {}

    public static boolean isLoopback(String host) {
        try {
            // Java takes an empty host for loopback, and servers take it for every address.
            return !host.isBlank()
                    && Arrays.stream(InetAddress.getAllByName(host)).allMatch(InetAddress::isLoopbackAddress);
        } catch (UnknownHostException e) {
            throw new BadInputException("'" + host + "' is not an address of this machine", e);
        }
    }
}
