package org.cellbraid.formats.text;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.CellId;
import org.cellbraid.solvers.parallel.Parallel;

/**
 * A table with a header, as pandas, R or a spreadsheet saves it, read row by row. Titles above the header and empty
 * rows are passed over, and R's header, which lacks a field for the row names, is given an empty one.
 */
public final class Table implements Closeable {
    private final Path file;
    private final CsvReader<CsvRecord> reader;
    private final Iterator<CsvRecord> rows;
    private final CsvRecord headerRow;
    private final List<String> header;
    private final List<List<String>> firstRows;
    private final Numerals numerals;

    /** @param expected names of columns, in lower case, by which the header is told from a title */
    public Table(Path file, String... expected) throws IOException {
        this.file = file;
        Dialect dialect = Dialect.of(file);
        if (dialect.head().isEmpty()) {
            throw new BadInputException(file + ": the file is empty");
        }
        int place = headerPlace(dialect, List.of(expected));
        List<String> names = dialect.head().get(place);
        firstRows = dialect.head().subList(place + 1, dialect.head().size());
        numerals = Numerals.of(firstRows);
        boolean rowNames = !firstRows.isEmpty()
                && firstRows.stream().allMatch(row -> row.size() > names.size())
                && firstRows.stream().anyMatch(row -> Dialect.filled(row) == Dialect.filled(names) + 1);
        header = Stream.concat(
                        Stream.of("").filter(corner -> rowNames), names.stream().limit(Dialect.filled(names)))
                .toList();
        reader = Dialect.reader(dialect.separator(), TextFiles.open(file));
        try {
            rows = reader.stream()
                    .dropWhile(row -> !row.getFields().equals(names))
                    .filter(row -> !row.getField(0).isEmpty() || Dialect.filled(row.getFields()) > 0)
                    .iterator();
            if (!rows.hasNext()) {
                throw new BadInputException(file + ": no header can be found; does a quotation mark lack its partner?");
            }
            headerRow = rows.next();
        } catch (RuntimeException e) {
            reader.close();
            throw e;
        }
    }

    private static int headerPlace(Dialect dialect, List<String> expected) {
        List<List<String>> head = dialect.head();
        int width = dialect.commonest(Dialect::filled);
        IntPredicate isHeader = expected.isEmpty()
                ? place -> Dialect.filled(head.get(place)) >= Math.max(Math.min(2, width), width - 1)
                        && !(Dialect.filled(head.get(place)) < width && precedesHeader(head, place))
                : place -> lowered(head.get(place)).containsAll(expected);
        return IntStream.range(0, head.size()).filter(isHeader).findFirst().orElse(0);
    }

    /** Whether words alone follow, and then numbers: a short line before them is a title, not R's header. */
    private static boolean precedesHeader(List<List<String>> head, int place) {
        return place + 2 < head.size()
                && head.get(place + 1).stream().noneMatch(Numerals::isNumber)
                && head.get(place + 2).stream().anyMatch(Numerals::isNumber);
    }

    private static List<String> lowered(List<String> fields) {
        return fields.stream().map(field -> field.toLowerCase(Locale.ROOT)).toList();
    }

    public List<String> header() {
        return header;
    }

    /** The header as a row, for a table that turns out to have none. */
    public CsvRecord headerRow() {
        return headerRow;
    }

    /** Some of the rows that {@link #forEachRow} starts with. */
    public List<List<String>> firstRows() {
        return firstRows;
    }

    /** The place of a column, in any letter case, or -1. */
    public int find(String name) {
        return lowered(header).indexOf(name);
    }

    public int require(String name) {
        int column = find(name);
        if (column < 0) {
            throw new BadInputException(file + ": the header has no column '" + name + "'");
        }
        if (lowered(header).lastIndexOf(name) != column) {
            throw new BadInputException(file + ": the header has two columns '" + name + "'; remove one");
        }
        return column;
    }

    /** A row with more fields than the header is refused: its fields would be under the wrong names. */
    public void forEachRow(Consumer<CsvRecord> action) {
        rows.forEachRemaining(row -> {
            Parallel.checkCancelled();
            if (row.getFieldCount() > header.size() && Dialect.filled(row.getFields()) > header.size()) {
                throw wrongWidth(row);
            }
            action.accept(row);
        });
    }

    public BadInputException wrongWidth(CsvRecord row) {
        return problem(row, "there are %d fields, but the header has %d".formatted(row.getFieldCount(), header.size()));
    }

    /** A field, which is empty if the row or the table does not have it. */
    public static String field(CsvRecord row, int column) {
        return column >= 0 && column < row.getFieldCount() ? row.getField(column) : "";
    }

    /** A row's cell, whose names may have been copied from a result's table. */
    public static CellId cell(CsvRecord row, int sample, int barcode) {
        return new CellId(TsvRows.original(field(row, sample)), TsvRows.original(field(row, barcode)));
    }

    public float number(CsvRecord row, int column) {
        float value = numberOrNaN(row, column);
        if (!Float.isFinite(value)) {
            throw problem(row, column, "is not a finite number; remove or fill in such values");
        }
        return value;
    }

    /** NaN stands for a missing value. */
    public float numberOrNaN(CsvRecord row, int column) {
        try {
            return numerals.parse(field(row, column));
        } catch (NumberFormatException e) {
            throw problem(row, column, String.valueOf(e.getMessage()));
        }
    }

    private BadInputException problem(CsvRecord row, int column, String cause) {
        return problem(row, "'%.100s' in field %d %s".formatted(field(row, column), column + 1, cause));
    }

    public BadInputException problem(CsvRecord row, String cause) {
        return new BadInputException("%s, line %d: %s".formatted(file, row.getStartingLineNumber(), cause));
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
