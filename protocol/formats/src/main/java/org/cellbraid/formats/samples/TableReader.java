package org.cellbraid.formats.samples;

import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.cellbraid.formats.blocks.Entries;
import org.cellbraid.formats.blocks.Limits;
import org.cellbraid.formats.blocks.Refusal;
import org.cellbraid.formats.blocks.Regrouper;
import org.cellbraid.formats.text.Numerals;
import org.cellbraid.formats.text.Table;
import org.cellbraid.solvers.matrix.Indices;

/** Reads a table of numbers, with cells as its rows or its columns, and with or without names. */
final class TableReader {
    private final Table table;
    private final Regrouper byCell;
    private final boolean hasHeader;
    private final boolean hasRowNames;
    private final int[] numberColumns;
    private final int[] wordColumns;
    private final List<String> rowNames = new ArrayList<>();
    private final Map<String, List<String>> words = new TreeMap<>();
    private final Entries entries = new Entries(1 << 12);

    private TableReader(Table table, Regrouper byCell) {
        this.table = table;
        this.byCell = byCell;
        List<String> header = table.header();
        hasHeader = !header.stream().skip(1).allMatch(Numerals::isNumber)
                || header.get(0).isEmpty()
                || Orientation.namesAnAxis(header.get(0))
                || (header.size() > 2 && areConsecutive(header.subList(1, header.size())));
        List<String> first = firstFields(0);
        hasRowNames = !first.stream().allMatch(field -> Numerals.isNumber(field) || Numerals.isMissing(field))
                || (hasHeader
                        && (header.get(0).isEmpty()
                                || Orientation.namesAnAxis(header.get(0))
                                || areConsecutive(first)));
        int from = hasRowNames ? 1 : 0;
        boolean[] holdsWords = new boolean[header.size()];
        for (int column = from; column < header.size(); column++) {
            holdsWords[column] = hasHeader && holdsWords(column);
        }
        numberColumns = IntStream.range(from, header.size())
                .filter(column -> !holdsWords[column])
                .toArray();
        wordColumns = Indices.where(header.size(), column -> holdsWords[column]);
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
        if (numberColumns.length == 0) {
            throw new Refusal("it holds no matrix: no column of the table is one of numbers");
        }
        List<String> notes = new ArrayList<>();
        List<String> titles = hasHeader
                ? Arrays.stream(numberColumns).mapToObj(table.header()::get).toList()
                : List.of();
        boolean cellsAreRows =
                options.get(ReadOptions.CELLS_IN).map("rows"::equals).orElseGet(() -> judge(titles, notes));
        if (!hasHeader) {
            add(table.headerRow(), cellsAreRows);
        }
        table.forEachRow(row -> add(row, cellsAreRows));
        byCell.drain(entries, true);
        if (wordColumns.length > 0) {
            notes.add("the columns " + words.keySet() + " hold words, and are no part of the matrix");
        }
        List<String> ofRows = hasRowNames ? rowNames : unnamed(rowNames.size(), cellsAreRows);
        List<String> ofColumns = hasHeader ? titles : unnamed(numberColumns.length, !cellsAreRows);
        List<String> cells = cellsAreRows ? ofRows : ofColumns;
        Features features = Features.untyped(cellsAreRows ? ofColumns : ofRows);
        if (cellsAreRows ? !hasRowNames : !hasHeader) {
            notes.add("the table names no cells, so they are numbered from 0");
        }
        return new Contents.Matrix(
                file,
                cells,
                cellsAreRows ? words : Map.of(),
                features,
                notes,
                () -> byCell.blocks(cells.size(), features.count()));
    }

    private boolean judge(List<String> titles, List<String> notes) {
        Optional<Boolean> cellsAreRows = Orientation.cellsAreRows(
                hasHeader && hasRowNames ? table.header().get(0) : "",
                hasRowNames ? firstFields(0) : List.of(),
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
        int place = (int) Limits.CELLS.check(rowNames.size() + 1L) - 1;
        if (hasRowNames && row.getField(0).isEmpty()) {
            throw table.problem(row, "the row has no name; name it or remove it");
        }
        rowNames.add(hasRowNames ? row.getField(0) : "");
        for (int column = 0; column < numberColumns.length; column++) {
            float value = table.numberOrNaN(row, numberColumns[column]);
            if (value != 0) {
                entries.add(cellsAreRows ? place : column, cellsAreRows ? column : place, value);
            }
        }
        for (int column : wordColumns) {
            List<String> texts = words.computeIfAbsent(table.header().get(column), title -> new ArrayList<>());
            if (texts.size() == place) {
                texts.add(row.getField(column));
            }
        }
        byCell.drain(entries, false);
    }

    private static List<String> unnamed(int count, boolean cells) {
        return cells ? Coordinates.cells(count) : Coordinates.names(count);
    }

    private List<String> firstFields(int column) {
        return table.firstRows().stream()
                .map(row -> column < row.size() ? row.get(column) : "")
                .toList();
    }

    /** Such as a cell type, or a symbol beside an identifier. Words have letters, so an odd number is none. */
    private boolean holdsWords(int column) {
        List<String> top = table.firstRows().get(0);
        if (column < top.size() && Numerals.isNumber(top.get(column))) {
            return false;
        }
        List<String> fields = firstFields(column);
        return fields.stream().noneMatch(Numerals::isNumber)
                && fields.stream()
                        .anyMatch(field -> !Numerals.isMissing(field)
                                && !field.matches("(?i)[-+]?inf(inity)?")
                                && field.chars().anyMatch(Character::isLetter));
    }

    /** As pandas and R number what has no names. */
    private static boolean areConsecutive(List<String> fields) {
        return fields.size() > 1
                && IntStream.rangeClosed(0, 2)
                        .anyMatch(first -> IntStream.range(0, fields.size())
                                .allMatch(i -> fields.get(i).equals(Integer.toString(first + i))));
    }
}
