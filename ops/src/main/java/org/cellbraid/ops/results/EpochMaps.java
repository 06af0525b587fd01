package org.cellbraid.ops.results;

import java.util.Optional;
import org.cellbraid.actors.projects.EpochResults;
import org.cellbraid.actors.store.StateFolder;
import org.cellbraid.solvers.jobs.ArrayStore;
import org.cellbraid.solvers.map.CellMap;

/** Keeps one map for each epoch that was looked at, and starts each from the project's last so that it stays put. */
public final class EpochMaps {
    private static final String LATEST = "map";

    record Latest(int epoch, CellMap map) {}

    private final StateFolder state;

    public EpochMaps(StateFolder state) {
        this.state = state;
    }

    /** Absent if the verdict is unsupported. One at a time, so that a view and an export cannot make two of an epoch. */
    public synchronized Optional<CellMap> of(EpochResults results) {
        ArrayStore store = state.project(results.project()).arrays();
        long seed = results.alignment().settings().seed();
        int epoch = results.epoch().number();
        return CellMap.landmarksOf(results.alignment().model(), seed)
                .map(landmarks ->
                        store.computeIfAbsent("models/" + results.epoch().file() + "/map", CellMap.class, () -> {
                            Optional<Latest> latest = store.get(LATEST, Latest.class);
                            CellMap map = latest.map(last -> last.map().next(landmarks, seed))
                                    .orElseGet(() -> CellMap.fit(landmarks, seed));
                            if (latest.isEmpty() || latest.get().epoch() < epoch) {
                                store.put(LATEST, new Latest(epoch, map));
                            }
                            return map;
                        }));
    }
}
