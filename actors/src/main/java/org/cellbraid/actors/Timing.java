package org.cellbraid.actors;

import com.typesafe.config.Config;
import java.time.Duration;

/** When a project fits, and what it keeps; {@code cellbraid.conf} describes each value. */
public record Timing(
        Duration pause,
        Duration longestWait,
        Duration settlePause,
        double growth,
        int keptEpochs,
        Duration timeLimit,
        Duration idle) {
    public static Timing of(Config config) {
        Config epochs = config.getConfig("cellbraid.epochs");
        return new Timing(
                epochs.getDuration("pause"),
                epochs.getDuration("longest-wait"),
                epochs.getDuration("settle-pause"),
                epochs.getDouble("growth"),
                Math.max(1, epochs.getInt("keep")),
                epochs.getDuration("time-limit"),
                config.getDuration("cellbraid.projects.idle"));
    }
}
