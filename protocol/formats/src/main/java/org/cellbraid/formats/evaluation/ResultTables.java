package org.cellbraid.formats.evaluation;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cellbraid.formats.text.Table;
import org.cellbraid.solvers.input.CellId;
import org.cellbraid.solvers.matrix.Dense;

/** Reads the tables of a result folder back. */
final class ResultTables {
    private ResultTables() {}

    record Row(CellId cell, Dense place) {}

    /** The rows of each modality. */
    static Map<String, List<Row>> embedding(Path file) throws IOException {
        try (Table table = new Table(file)) {
            int dimensions = table.header().size() - 3;
            Map<String, List<Row>> rows = new LinkedHashMap<>();
            table.forEachRow(row -> {
                Dense place = Dense.zeros(1, dimensions);
                for (int dimension = 0; dimension < dimensions; dimension++) {
                    place.set(0, dimension, table.number(row, 3 + dimension));
                }
                rows.computeIfAbsent(row.getField(0), modality -> new ArrayList<>())
                        .add(new Row(Table.cell(row, 1, 2), place));
            });
            return rows;
        }
    }

    /** The names of the two clusters of each kept pair. */
    static List<List<String>> keptPairs(Path file) throws IOException {
        try (Table table = new Table(file)) {
            int cluster = table.require("cluster");
            int partner = table.require("partner");
            int kept = table.require("kept");
            List<List<String>> pairs = new ArrayList<>();
            table.forEachRow(row -> {
                if (Boolean.parseBoolean(Table.field(row, kept))) {
                    pairs.add(List.of(Table.field(row, cluster), Table.field(row, partner)));
                }
            });
            return pairs;
        }
    }
}
