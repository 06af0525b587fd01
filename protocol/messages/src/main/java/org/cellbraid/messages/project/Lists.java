package org.cellbraid.messages.project;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Copies of immutable lists. */
final class Lists {
    private Lists() {}

    static <T> Optional<T> last(List<T> items) {
        return items.isEmpty() ? Optional.empty() : Optional.of(items.get(items.size() - 1));
    }

    static <T> List<T> plus(List<T> items, List<? extends T> more) {
        return Stream.concat(items.stream(), more.stream()).toList();
    }

    static <T> List<T> without(List<T> items, Predicate<T> unwanted) {
        return items.stream().filter(unwanted.negate()).toList();
    }

    static <T> List<T> latest(List<T> items, int count) {
        return List.copyOf(items.subList(Math.max(0, items.size() - count), items.size()));
    }
}
