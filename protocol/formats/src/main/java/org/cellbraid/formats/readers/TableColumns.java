package org.cellbraid.formats.readers;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.cellbraid.formats.text.Numerals;
import org.cellbraid.formats.text.Table;
import org.cellbraid.solvers.matrix.Indices;

/**
 * What each column of a table of numbers is for, as its first rows show.
 *
 * @param names the column that names the rows, or -1
 * @param words columns such as a cell type, or a symbol beside an identifier
 */
record TableColumns(boolean hasHeader, int names, int[] numbers, int[] words) {
    private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?totals?|sum");

    static TableColumns of(Table table) {
        List<String> header = table.header();
        String corner = header.get(0);
        boolean hasHeader = !header.stream().skip(1).allMatch(Numerals::isNumber)
                || corner.isEmpty()
                || Orientation.namesAnAxis(corner)
                || areConsecutive(header.subList(1, header.size()));
        int[] worded = Indices.where(header.size(), column -> hasHeader && holdsWords(table, column));
        int names = namesColumn(table, hasHeader, worded);
        boolean indexed = names == 0 || (hasHeader && corner.isEmpty());
        int[] numbers = IntStream.range(indexed ? 1 : 0, header.size())
                .filter(column -> Arrays.binarySearch(worded, column) < 0 && !isTotal(header.get(column)))
                .filter(column -> !header.get(column).isEmpty()
                        || !fields(table, column).stream().allMatch(String::isEmpty))
                .toArray();
        return new TableColumns(
                hasHeader,
                names,
                numbers,
                Arrays.stream(worded).filter(column -> column != names).toArray());
    }

    /** The first column, unless it holds values or only numbers the rows and a later one names them. */
    private static int namesColumn(Table table, boolean hasHeader, int[] worded) {
        List<String> first = fields(table, 0);
        String corner = table.header().get(0);
        if (!first.stream().allMatch(field -> Numerals.isNumber(field) || Numerals.isMissing(field))) {
            return 0;
        }
        boolean numbered = hasHeader && (corner.isEmpty() || Orientation.namesAnAxis(corner) || areConsecutive(first));
        return Arrays.stream(worded)
                .filter(column -> Orientation.namesAnAxis(table.header().get(column))
                        || (!numbered
                                && fields(table, column).stream().distinct().count() == first.size()))
                .findFirst()
                .orElse(numbered ? 0 : -1);
    }

    /** A spreadsheet's sum over a row or a column. */
    static boolean isTotal(String name) {
        return TOTAL.matcher(name).matches();
    }

    static List<String> fields(Table table, int column) {
        return table.firstRows().stream()
                .map(row -> column < row.size() ? row.get(column) : "")
                .toList();
    }

    /** Words have letters, so an odd number is none. */
    private static boolean holdsWords(Table table, int column) {
        List<String> top = table.firstRows().get(0);
        if (column < top.size() && Numerals.isNumber(top.get(column))) {
            return false;
        }
        List<String> fields = fields(table, column);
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

    boolean hasNames() {
        return names >= 0;
    }
}
