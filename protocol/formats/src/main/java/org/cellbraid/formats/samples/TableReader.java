package org.cellbraid.formats.samples;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.cellbraid.formats.text.Table;
import org.cellbraid.solvers.matrix.SparseBuilder;

/** Reads a table with a row for each cell: its barcode, then a number for each feature in the header. */
final class TableReader {
    private TableReader() {}

    static Contents read(Path file) throws IOException {
        try (Table table = new Table(file)) {
            List<String> features = table.header().subList(1, table.header().size());
            List<String> cells = new ArrayList<>();
            SparseBuilder matrix = new SparseBuilder(features.size(), 1024, 1024);
            table.forEachRow(row -> {
                if (row.getFieldCount() != features.size() + 1) {
                    throw table.problem(
                            row,
                            "there are %d fields, but the header has %d"
                                    .formatted(row.getFieldCount(), features.size() + 1));
                }
                cells.add(row.getField(0));
                for (int feature = 0; feature < features.size(); feature++) {
                    matrix.add(feature, table.number(row, feature + 1));
                }
                matrix.endRow();
            });
            return Contents.inMemory(List.of(new Contents.Part("", cells, features, matrix.build(), Map.of())));
        }
    }
}
