package org.cellbraid.actors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class WatchdogTest {
    private static final Duration AMPLE = Duration.ofMinutes(5);

    @Test
    void leavesBehindWorkThatIgnoresItsInterrupt() throws Exception {
        CompletableFuture<String> never = new CompletableFuture<>();
        try (Watchdog watchdog = new Watchdog()) {
            assertThatThrownBy(() -> watchdog.run(never::join, Duration.ofMillis(50)))
                    .hasMessageContaining("took longer")
                    .matches(failure -> Fault.of(failure) == Fault.OWN);
            assertThat(watchdog.run(() -> "next", AMPLE)).isEqualTo("next");
        } finally {
            never.complete("");
        }
    }

    @Test
    void stopsWorkThatFillsTheHeap() throws Exception {
        Callable<Integer> hoard = () -> {
            List<byte[]> kept = new ArrayList<>();
            while (!Thread.currentThread().isInterrupted()) {
                kept.add(new byte[32 << 20]);
            }
            return kept.size();
        };
        try (Watchdog watchdog = new Watchdog()) {
            assertThatThrownBy(() -> watchdog.run(hoard, AMPLE))
                    .hasMessageContaining("ran out of memory")
                    .matches(failure -> Fault.of(failure) == Fault.OWN);
        }
    }
}
