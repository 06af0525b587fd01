package org.cellbraid.formats.text;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.cellbraid.solvers.input.BadInputException;

/** A table with a header, separated by tabs, commas or semicolons, read row by row. */
public final class Table implements Closeable {
    private final Path file;
    private final CsvReader<CsvRecord> reader;
    private final Iterator<CsvRecord> rows;
    private final List<String> header;

    public Table(Path file) throws IOException {
        this.file = file;
        reader = CsvReader.builder()
                .fieldSeparator(separator(file))
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .ofCsvRecord(TextFiles.open(file));
        rows = reader.stream()
                .filter(row -> !row.getFields().stream().allMatch(String::isBlank))
                .iterator();
        if (!rows.hasNext()) {
            reader.close();
            throw new BadInputException(file + ": the file is empty");
        }
        header = rows.next().getFields();
    }

    private static char separator(Path file) throws IOException {
        try (BufferedReader text = TextFiles.open(file)) {
            String first =
                    text.lines().filter(line -> !line.isBlank()).findFirst().orElse("");
            return first.contains("\t") ? '\t' : first.contains(";") ? ';' : ',';
        }
    }

    public List<String> header() {
        return header;
    }

    /** The place of a column, in any letter case, or -1. */
    public int find(String name) {
        return header.stream()
                .map(field -> field.strip().toLowerCase(Locale.ROOT))
                .toList()
                .indexOf(name);
    }

    public int require(String name) {
        int column = find(name);
        if (column < 0) {
            throw new BadInputException(file + ": the header has no column '" + name + "'");
        }
        return column;
    }

    public void forEachRow(Consumer<CsvRecord> action) {
        rows.forEachRemaining(action);
    }

    /** A field, which is empty if the row or the table does not have it. */
    public static String field(CsvRecord row, int column) {
        return column >= 0 && column < row.getFieldCount() ? row.getField(column) : "";
    }

    public float number(CsvRecord row, int column) {
        try {
            return com.fasterxml.jackson.core.io.NumberInput.parseFloat(field(row, column), true);
        } catch (NumberFormatException e) {
            throw problem(row, "'%s' in field %d is not a number".formatted(field(row, column), column + 1));
        }
    }

    public BadInputException problem(CsvRecord row, String cause) {
        return new BadInputException("%s, line %d: %s".formatted(file, row.getStartingLineNumber(), cause));
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
