package org.cellbraid.formats.text;

import com.fasterxml.jackson.core.io.NumberOutput;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.cellbraid.solvers.parallel.Parallel;

/** Writes tab-separated tables. Rows are formatted on all cores. */
public final class Tsv implements Closeable {
    private static final Pattern NUMBER = Pattern.compile("[-+]?[\\d.]*");
    private static final int BLOCK_ROWS = 1024;
    private static final int BLOCKS_AT_ONCE = 16;

    /** Writes the rows, none or several, that belong to an item. */
    @FunctionalInterface
    public interface Rows {
        void write(int item, Consumer<List<String>> out);
    }

    private final OutputStream out;

    public Tsv(Path file, List<String> header) throws IOException {
        out = Files.newOutputStream(file);
        write(1, (item, row) -> row.accept(header));
    }

    public void write(int items, Rows rows) throws IOException {
        int blocks = (items + BLOCK_ROWS - 1) / BLOCK_ROWS;
        for (int first = 0; first < blocks; first += BLOCKS_AT_ONCE) {
            int from = first * BLOCK_ROWS;
            for (byte[] text : Parallel.map(
                    Math.min(BLOCKS_AT_ONCE, blocks - first),
                    block -> format(
                            from + block * BLOCK_ROWS, Math.min(items, from + (block + 1) * BLOCK_ROWS), rows))) {
                out.write(text);
            }
        }
    }

    private static byte[] format(int from, int to, Rows rows) {
        Writer text = new org.apache.commons.io.output.StringBuilderWriter(1 << 16);
        try (CsvWriter csv = CsvWriter.builder()
                .fieldSeparator('\t')
                .lineDelimiter(LineDelimiter.LF)
                .build(text)) {
            for (int item = from; item < to; item++) {
                rows.write(item, csv::writeRecord);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString().getBytes(StandardCharsets.UTF_8);
    }

    /** A name that a user gave. One that a spreadsheet would run as a formula gets an apostrophe, which keeps it text. */
    public static String text(String name) {
        return !name.isEmpty()
                        && "=+-@\t\r".indexOf(name.charAt(0)) >= 0
                        && !NUMBER.matcher(name).matches()
                ? "'" + name
                : name;
    }

    /** The shortest text that reads back as the same float. */
    public static String number(float value) {
        return NumberOutput.toString(value, true);
    }

    /** A weight or a chance, to three decimals. */
    public static String share(float value) {
        return number(Math.round(value * 1000) / 1000f);
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
