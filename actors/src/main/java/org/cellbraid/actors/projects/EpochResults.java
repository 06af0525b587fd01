package org.cellbraid.actors.projects;

import java.util.Map;
import java.util.TreeMap;
import org.cellbraid.messages.project.Epoch;
import org.cellbraid.solvers.pipeline.Alignment;

/** @param provisional whether the epoch was warm-started, or some of the samples were only placed through it */
public record EpochResults(String project, Epoch epoch, boolean provisional, Alignment alignment) {
    /** What a result's summary says of where it comes from. */
    public Map<String, Object> origin() {
        return new TreeMap<>(Map.of(
                "project",
                project,
                "epoch",
                epoch.number(),
                "provisional",
                provisional,
                "change",
                epoch.figures().change()));
    }
}
