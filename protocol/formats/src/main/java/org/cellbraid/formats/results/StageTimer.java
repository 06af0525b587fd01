package org.cellbraid.formats.results;

import java.util.LinkedHashMap;
import java.util.Map;
import org.cellbraid.solvers.jobs.Progress;
import org.jspecify.annotations.Nullable;

/** Times the stages of a run, and passes the news on. */
public final class StageTimer implements Progress {
    private final Progress listener;
    private final Map<String, Double> seconds = new LinkedHashMap<>();
    private @Nullable Stage current;
    private long since;

    public StageTimer(Progress listener) {
        this.listener = listener;
    }

    @Override
    public synchronized void begin(Stage stage) {
        book();
        current = stage;
        listener.begin(stage);
    }

    /** The seconds of each stage up to now, to the millisecond. */
    public synchronized Map<String, Double> seconds() {
        book();
        Map<String, Double> rounded = new LinkedHashMap<>(seconds);
        rounded.replaceAll((stage, time) -> Math.round(time * 1000) / 1000.0);
        return rounded;
    }

    private void book() {
        long now = System.nanoTime();
        if (current != null) {
            seconds.merge(current.label(), (now - since) / 1e9, Double::sum);
        }
        since = now;
    }
}
