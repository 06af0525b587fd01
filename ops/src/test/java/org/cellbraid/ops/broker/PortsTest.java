package org.cellbraid.ops.broker;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class PortsTest {
    /** Drawn one after the other, two ports are equal about once in ten thousand times. */
    @Test
    void theBrokerAndItsControllerNeverShareAPort() throws IOException {
        for (int draw = 0; draw < 30_000; draw++) {
            Ports ports = Ports.free(0);
            assertThat(ports.controller()).isNotEqualTo(ports.broker());
        }
    }
}
