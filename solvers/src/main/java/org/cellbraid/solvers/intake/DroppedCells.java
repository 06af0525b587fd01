package org.cellbraid.solvers.intake;

import java.util.AbstractMap;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The reason for each dropped row, worked out when asked: an unfiltered matrix has millions. */
final class DroppedCells extends AbstractMap<Integer, String> {
    private final int[] features;
    private final int least;
    private final int size;

    /** @param features how many features each row has counts of */
    DroppedCells(int[] features, int least) {
        this.features = features;
        this.least = least;
        size = (int) Arrays.stream(features).filter(count -> count < least).count();
    }

    @Override
    public boolean containsKey(Object key) {
        return key instanceof Integer row && row >= 0 && row < features.length && features[row] < least;
    }

    @Override
    public @Nullable String get(Object key) {
        return containsKey(key) ? reason((Integer) key) : null;
    }

    private String reason(int row) {
        return features[row] == 0 ? "no counts" : "counts of fewer than " + least + " features";
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Set<Map.Entry<Integer, String>> entrySet() {
        return IntStream.range(0, features.length)
                .filter(this::containsKey)
                .mapToObj(row -> Map.entry(row, reason(row)))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }
}
