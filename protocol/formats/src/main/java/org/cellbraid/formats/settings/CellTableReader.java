package org.cellbraid.formats.settings;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.cellbraid.formats.text.Table;
import org.cellbraid.formats.text.UserFiles;
import org.cellbraid.solvers.input.CellId;
import org.cellbraid.solvers.input.CellTable;

/** Reads tables with the columns {@code modality}, {@code cell} and, where a barcode repeats, {@code sample}. */
public final class CellTableReader {
    private CellTableReader() {}

    public static CellTable read(Path file, String column) {
        return read(file, table -> table.require(column));
    }

    /** All cells have an empty text if the table lacks the column. */
    public static CellTable readOptional(Path file, String column) {
        return read(file, table -> table.find(column));
    }

    private static CellTable read(Path file, ToIntFunction<Table> column) {
        return UserFiles.read(file, () -> {
            try (Table table = new Table(file, "modality", "cell")) {
                int modality = table.require("modality");
                int cell = table.require("cell");
                int sample = table.find("sample");
                int value = column.applyAsInt(table);
                Map<String, Map<CellId, String>> rows = new HashMap<>();
                table.forEachRow(row -> {
                    CellId id = Table.cell(row, sample, cell);
                    // R writes NA for a cell that has none.
                    String text = Table.field(row, value).equals("NA") ? "" : Table.field(row, value);
                    if (id.barcode().isEmpty() || Table.field(row, modality).isEmpty()) {
                        throw table.problem(row, "the row names no cell or no modality; complete it or remove it");
                    }
                    String earlier = rows.computeIfAbsent(
                                    Table.field(row, modality).toLowerCase(Locale.ROOT), name -> new HashMap<>())
                            .put(id, text);
                    if (earlier != null && !earlier.equals(text)) {
                        throw table.problem(
                                row,
                                "cell '%s' is there twice; add a column 'sample' if the barcode is in two samples"
                                        .formatted(id.barcode()));
                    }
                });
                return new CellTable(rows);
            }
        });
    }
}
