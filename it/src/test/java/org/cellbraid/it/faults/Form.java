package org.cellbraid.it.faults;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Each fault test has a short form, and a long one that {@code -Dcellbraid.long} chooses. */
final class Form {
    static final boolean LONG = Boolean.getBoolean("cellbraid.long");
    static final long SEED = Long.getLong("cellbraid.seed", 1);
    static final Duration PATIENCE = Duration.ofMinutes(LONG ? 15 : 4);

    private Form() {}

    static int of(int inShort, int inLong) {
        return LONG ? inLong : inShort;
    }

    static ConditionFactory eventually() {
        return Awaitility.await()
                .atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(50))
                .ignoreExceptionsInstanceOf(IOException.class);
    }

    /** A configuration file, under which fits start soon. */
    static Path config(Path folder, String text) throws IOException {
        return Files.writeString(
                Files.createTempFile(folder, "service", ".conf"), "cellbraid.epochs.pause = 500ms\n" + text);
    }
}
