package org.cellbraid.formats.text;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.FieldModifier;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.cellbraid.formats.blocks.Limits;

/**
 * How a table's fields are separated, as its first lines show.
 *
 * @param head the first rows that hold anything
 */
record Dialect(char separator, List<List<String>> head) {
    private static final List<Character> SEPARATORS = List.of('\t', ';', ',', '|', ' ');
    private static final int HEAD_LINES = 100;
    private static final int HEAD_CHARACTERS = 1 << 20;

    /** The separator that cuts the most lines into equally many fields; blanks only if nothing else cuts any. */
    static Dialect of(Path file) throws IOException {
        List<String> lines = TextFiles.head(file, HEAD_LINES, HEAD_CHARACTERS).stream()
                .filter(line -> !isRemark(line))
                .toList();
        String text = String.join("\n", lines);
        Dialect best = null;
        long bestScore = 0;
        for (char separator : SEPARATORS) {
            if (text.indexOf(separator) >= 0 && (separator != ' ' || 2 * bestScore <= lines.size())) {
                Dialect candidate = new Dialect(separator, rowsIfSound(separator, text));
                int width = candidate.width();
                long score = candidate.head.stream()
                        .filter(row -> width > 1 && row.size() > 1 && Math.abs(row.size() - width) <= 1)
                        .count();
                if (score > bestScore) {
                    best = candidate;
                    bestScore = score;
                }
            }
        }
        return best != null ? best : new Dialect('\t', rows('\t', text));
    }

    /** A comment, or the line by which a spreadsheet names its separator. */
    private static boolean isRemark(String line) {
        return line.startsWith("# ") || line.startsWith("##") || line.matches("\"?sep=.\"?");
    }

    /** Quoted fields do not parse with another separator than their own. */
    private static List<List<String>> rowsIfSound(char separator, String text) {
        try {
            return rows(separator, text);
        } catch (CsvParseException e) {
            return List.of();
        }
    }

    private static List<List<String>> rows(char separator, String text) {
        return reader(separator, new StringReader(text)).stream()
                .map(CsvRecord::getFields)
                .filter(fields -> filled(fields) > 0)
                .toList();
    }

    static CsvReader<CsvRecord> reader(char separator, Reader text) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .trimWhitespacesAroundQuotes(separator != '\t' && separator != ' ')
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .build(
                        CsvRecordHandler.builder()
                                .fieldModifier(FieldModifier.modify(Dialect::strip))
                                .maxFields((int) Limits.FEATURES.most())
                                .maxRecordSize((int) Limits.LINE_BYTES.most())
                                .build(),
                        text);
    }

    /** Spreadsheets pad with no-break spaces too. */
    private static String strip(String field) {
        return field.isEmpty() || (field.charAt(0) != '\u00a0' && field.charAt(field.length() - 1) != '\u00a0')
                ? field.strip()
                : field.replace('\u00a0', ' ').strip();
    }

    /** The number of fields up to the last that holds anything. */
    static int filled(List<String> fields) {
        int count = fields.size();
        while (count > 0 && fields.get(count - 1).isEmpty()) {
            count--;
        }
        return count;
    }

    /** The number of fields that most rows have. */
    int width() {
        return commonest(List::size);
    }

    int commonest(ToIntFunction<List<String>> measure) {
        Map<Integer, Long> counts =
                head.stream().collect(Collectors.groupingBy(measure::applyAsInt, Collectors.counting()));
        return counts.entrySet().stream()
                .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(0);
    }
}
