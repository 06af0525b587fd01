package org.cellbraid.messages.status;

import java.util.Map;

/** For each partition of the samples topic, where it ends and up to where its records are stored. */
public record IngestionStatus(Map<Integer, Long> ends, Map<Integer, Long> stored) {
    /** The records that are not stored yet. */
    public long lag() {
        return ends.entrySet().stream()
                .mapToLong(end -> Math.max(0, end.getValue() - stored.getOrDefault(end.getKey(), 0L)))
                .sum();
    }
}
