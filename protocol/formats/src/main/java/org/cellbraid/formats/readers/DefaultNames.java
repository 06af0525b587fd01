package org.cellbraid.formats.readers;

import java.util.List;
import java.util.stream.IntStream;

/** Names for a matrix that has none. */
final class DefaultNames {
    private DefaultNames() {}

    /** The intake checks know these for coordinates, however many they are. */
    static List<String> coordinates(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(column -> "dim" + column)
                .toList();
    }

    /** As AnnData numbers unnamed cells. */
    static List<String> cells(int count) {
        return IntStream.range(0, count).mapToObj(Integer::toString).toList();
    }
}
