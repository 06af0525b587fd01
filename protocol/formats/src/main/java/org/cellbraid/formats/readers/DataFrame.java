package org.cellbraid.formats.readers;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.cellbraid.formats.blocks.Refusal;
import org.cellbraid.formats.hdf5.Hdf5Node;
import org.cellbraid.formats.text.Numerals;

/** A table of cells or features in an HDF5 file, in any of the ways in which AnnData has stored one. */
final class DataFrame {
    /** A column of whole numbers with more values than this counts something, and names no groups. */
    private static final int MOST_NUMBERED_GROUPS = 1000;

    private final Hdf5Node node;
    private final Hdf5Node owner;

    /** @param owner the AnnData, whose {@code uns} holds the categories of the oldest files */
    DataFrame(Hdf5Node node, Hdf5Node owner) {
        this.node = node;
        this.owner = owner;
    }

    List<String> index() throws IOException {
        String name = node.isArray()
                ? node.array().fields().get(0)
                : node.text("_index").isEmpty() ? "_index" : node.text("_index");
        return column(name).orElseThrow(() -> Refusal.damaged(node.path() + " has no index"));
    }

    /** The first of these columns that there is. */
    List<String> first(String... names) throws IOException {
        for (String name : names) {
            Optional<List<String>> column = column(name);
            if (column.isPresent()) {
                return column.get();
            }
        }
        return List.of();
    }

    /** The columns that can name groups of cells. A missing value is an empty text. */
    Map<String, List<String>> categories(int rows) throws IOException {
        Map<String, List<String>> columns = new TreeMap<>();
        for (String name :
                node.isArray() ? node.array().fields().stream().skip(1).toList() : node.names()) {
            if (!name.equals(node.text("_index"))) {
                column(name)
                        .filter(column -> column.size() == rows && !isMeasurement(column))
                        .ifPresent(column -> columns.put(name, column));
            }
        }
        return columns;
    }

    private static boolean isMeasurement(List<String> column) {
        return column.stream().limit(100).allMatch(Numerals::isNumber)
                && column.stream()
                        .distinct()
                        .skip(MOST_NUMBERED_GROUPS)
                        .findAny()
                        .isPresent();
    }

    private Optional<List<String>> column(String name) throws IOException {
        if (node.isArray()) {
            return node.array().fields().contains(name)
                    ? Optional.of(decoded(node.array().field(name), owner.find("uns/" + name + "_categories")))
                    : Optional.empty();
        }
        Optional<Hdf5Node> column = node.find(name);
        Optional<List<String>> values = column.isEmpty() ? Optional.empty() : values(column.get());
        return values.isEmpty() ? values : Optional.of(decoded(values.get(), node.find("__categories/" + name)));
    }

    private static Optional<List<String>> values(Hdf5Node column) throws IOException {
        if (column.isArray()) {
            return column.array().holdsCategories() ? Optional.of(column.array().texts()) : Optional.empty();
        }
        if (column.find("codes").isPresent()) {
            return Optional.of(decoded(column.get("codes").array().texts(), column.find("categories")));
        }
        if (column.find("values").isEmpty() || column.find("mask").isEmpty()) {
            return Optional.empty();
        }
        long[] mask = column.get("mask").array().longs();
        return values(column.get("values"))
                .map(values -> IntStream.range(0, mask.length)
                        .mapToObj(row -> mask[row] == 0 ? values.get(row) : "")
                        .toList());
    }

    private static List<String> decoded(List<String> codes, Optional<Hdf5Node> categories) throws IOException {
        Optional<List<String>> names = categories.isEmpty() ? Optional.empty() : values(categories.get());
        return names.map(known -> codes.stream()
                        .map(code -> code.startsWith("-") ? "" : known.get(Integer.parseInt(code)))
                        .toList())
                .orElse(codes);
    }
}
