package org.cellbraid.solvers.jobs;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** A store on the heap, for one run. */
public final class MemoryStore implements ArrayStore {
    private final Map<String, Object> values = new ConcurrentHashMap<>();

    @Override
    public void put(String key, Object value) {
        values.put(key, value);
    }

    @Override
    public <T> Optional<T> get(String key, Class<T> type) {
        return Optional.ofNullable(values.get(key)).map(type::cast);
    }

    @Override
    public void remove(String key) {
        values.remove(key);
    }
}
