package org.cellbraid.formats.readers;

import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.cellbraid.formats.blocks.Entries;
import org.cellbraid.formats.blocks.Limits;
import org.cellbraid.formats.blocks.Refusal;
import org.cellbraid.formats.blocks.Regrouper;
import org.cellbraid.formats.contents.Contents;
import org.cellbraid.formats.contents.Features;
import org.cellbraid.formats.contents.ReadOptions;
import org.cellbraid.formats.text.Table;

/** Reads a table of numbers, with cells as its rows or its columns, and with or without names. */
final class TableReader {
    private final Table table;
    private final TableColumns columns;
    private final Regrouper byCell;
    private final List<String> rowNames = new ArrayList<>();
    private final Map<String, List<String>> words = new TreeMap<>();
    private final List<String> notes = new ArrayList<>();
    private final Entries entries = new Entries(1 << 12);

    private TableReader(Table table, Regrouper byCell) {
        this.table = table;
        this.byCell = byCell;
        columns = TableColumns.of(table);
    }

    static void read(Path file, ReadOptions options, Contents contents) throws IOException {
        try (Table table = new Table(file)) {
            if (table.firstRows().isEmpty()) {
                throw new Refusal("it holds no matrix: a table needs a header and rows of numbers");
            }
            contents.add(new TableReader(table, contents.regrouper()).read(file, options));
        }
    }

    private Contents.Matrix read(Path file, ReadOptions options) {
        int[] numbers = columns.numbers();
        if (numbers.length == 0) {
            throw new Refusal("it holds no matrix: no column of the table is one of numbers");
        }
        List<String> titles = columns.hasHeader()
                ? Arrays.stream(numbers).mapToObj(table.header()::get).toList()
                : List.of();
        boolean cellsAreRows =
                options.get(ReadOptions.CELLS_IN).map("rows"::equals).orElseGet(() -> judge(titles));
        if (!columns.hasHeader()) {
            add(table.headerRow(), cellsAreRows);
        }
        table.forEachRow(row -> add(row, cellsAreRows));
        byCell.drain(entries, true);
        if (!words.isEmpty()) {
            notes.add("the columns " + words.keySet() + " hold words, and are no part of the matrix");
        }
        table.header().stream()
                .filter(TableColumns::isTotal)
                .forEach(name -> notes.add("the column '" + name + "' is left out"));
        if (cellsAreRows ? !columns.hasNames() : !columns.hasHeader()) {
            notes.add("the table names no cells, so they are numbered from 0");
        }
        List<String> ofRows = columns.hasNames() ? rowNames : unnamed(rowNames.size(), cellsAreRows);
        List<String> ofColumns = columns.hasHeader() ? titles : unnamed(numbers.length, !cellsAreRows);
        List<String> cells = cellsAreRows ? ofRows : ofColumns;
        Features features = Features.untyped(cellsAreRows ? ofColumns : ofRows, file);
        return new Contents.Matrix(
                file,
                cells,
                cellsAreRows ? words : Map.of(),
                features,
                notes,
                () -> byCell.blocks(cells.size(), features.count()));
    }

    private boolean judge(List<String> titles) {
        Optional<Boolean> cellsAreRows = Orientation.cellsAreRows(
                columns.hasHeader() && columns.hasNames() ? table.header().get(columns.names()) : "",
                columns.hasNames() ? TableColumns.fields(table, columns.names()) : List.of(),
                titles);
        if (cellsAreRows.isEmpty()) {
            notes.add(
                    "the names do not tell how the table lies, so its rows are taken as cells; --cells-in overrules this");
        } else if (!cellsAreRows.get()) {
            notes.add("the table's columns are taken as cells, judging by the names; --cells-in overrules this");
        }
        return cellsAreRows.orElse(true);
    }

    private void add(CsvRecord row, boolean cellsAreRows) {
        if (row.getFieldCount() < table.header().size()) {
            throw table.wrongWidth(row);
        }
        String name = Table.field(row, columns.names());
        if (columns.hasNames() && name.isEmpty()) {
            throw table.problem(row, "the row has no name; name it or remove it");
        }
        if (TableColumns.isTotal(name)) {
            notes.add("the row '" + name + "' is left out");
            return;
        }
        int place = rowNames.size();
        rowNames.add(name);
        Limits.CELLS.check(rowNames.size());
        int[] numbers = columns.numbers();
        for (int column = 0; column < numbers.length; column++) {
            float value = table.numberOrNaN(row, numbers[column]);
            if (value != 0) {
                entries.add(cellsAreRows ? place : column, cellsAreRows ? column : place, value);
            }
        }
        for (int column : columns.words()) {
            List<String> texts = words.computeIfAbsent(table.header().get(column), title -> new ArrayList<>());
            // Of two columns with one title, the first counts.
            if (texts.size() == place) {
                texts.add(row.getField(column));
            }
        }
        byCell.drain(entries, false);
    }

    private static List<String> unnamed(int count, boolean cells) {
        return cells ? DefaultNames.cells(count) : DefaultNames.coordinates(count);
    }
}
