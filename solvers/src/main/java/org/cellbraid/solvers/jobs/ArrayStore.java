package org.cellbraid.solvers.jobs;

import java.util.Optional;
import java.util.function.Supplier;

/** Keeps arrays, and records of arrays, by key. Keys are relative paths, and stored values are never changed. */
public interface ArrayStore {
    void put(String key, Object value);

    <T> Optional<T> get(String key, Class<T> type);

    void remove(String key);

    default <T> T require(String key, Class<T> type) {
        return get(key, type).orElseThrow(() -> new IllegalStateException("Nothing is stored under " + key));
    }

    /** The stored value, which is computed and stored first if it is missing. */
    default <T> T computeIfAbsent(String key, Class<T> type, Supplier<T> computation) {
        return get(key, type).orElseGet(() -> {
            T value = computation.get();
            put(key, value);
            return value;
        });
    }
}
