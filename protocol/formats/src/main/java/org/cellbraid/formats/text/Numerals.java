package org.cellbraid.formats.text;

import com.fasterxml.jackson.core.io.NumberInput;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Reads a table's numbers, with a decimal point or, where its first rows prove one, a decimal comma.
 *
 * @param doubtfulPoints whether a point may mark thousands: the table has decimal commas, or is of whole numbers but
 *     for a few such as 1.520
 */
public record Numerals(boolean decimalComma, boolean doubtfulPoints) {
    private static final Set<String> MISSING = Set.of("", "na", "nan", "n/a", "#n/a", "null", "none", "<na>");
    private static final Pattern NUMBER = Pattern.compile("[-+\u2212]?(\\d[\\d.,]*|[.,]\\d+)([eE][-+]?\\d+)?");
    private static final Pattern THOUSANDS = Pattern.compile("[-+]?[1-9]\\d{0,2}(,\\d{3})+(\\.\\d*)?");

    static Numerals of(List<List<String>> rows) {
        List<String> numbers = rows.stream()
                .flatMap(row -> row.stream().skip(1))
                .filter(field -> !field.equals("0") && isNumber(field))
                .toList();
        boolean comma = numbers.stream()
                .anyMatch(field ->
                        field.indexOf(',') >= 0 && !THOUSANDS.matcher(field).matches());
        List<String> pointed =
                numbers.stream().filter(field -> field.indexOf('.') >= 0).toList();
        boolean thousands = !pointed.isEmpty()
                && 2 * pointed.size() < numbers.size()
                && pointed.stream()
                        .allMatch(field ->
                                THOUSANDS.matcher(field.replace('.', ',')).matches());
        return new Numerals(comma, comma || thousands);
    }

    public static boolean isNumber(String field) {
        return !field.isEmpty() && (isDigit(field) || NUMBER.matcher(field).matches());
    }

    public static boolean isMissing(String field) {
        return MISSING.contains(field.toLowerCase(Locale.ROOT));
    }

    private static boolean isDigit(String field) {
        return field.length() == 1 && field.charAt(0) >= '0' && field.charAt(0) <= '9';
    }

    /**
     * The field's value, which is NaN if it is missing.
     *
     * @throws NumberFormatException with the end of a sentence about the field
     */
    float parse(String field) {
        if (isDigit(field)) {
            return field.charAt(0) - '0';
        }
        char last = field.isEmpty() ? ' ' : field.charAt(field.length() - 1);
        if ((last < '0' || last > '9') && last != '.') {
            if (isMissing(field)) {
                return Float.NaN;
            }
            throw new NumberFormatException("is not a finite number");
        }
        if ((doubtfulPoints && field.indexOf('.') >= 0)
                || (!decimalComma
                        && field.indexOf(',') >= 0
                        && THOUSANDS.matcher(field).matches())) {
            throw new NumberFormatException(
                    "could hold a decimal mark or a thousands mark; save the table with no thousands marks, or as .h5ad");
        }
        try {
            return NumberInput.parseFloat(field.replace(',', '.').replace('\u2212', '-'), true);
        } catch (NumberFormatException e) {
            throw new NumberFormatException("is not a number");
        }
    }
}
