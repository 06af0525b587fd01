package org.cellbraid.formats.text;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Some rows of a tab-separated table, built field by field as bytes: a result can hold tens of millions of numbers. */
public final class TsvRows {
    private static final Pattern NUMBER = Pattern.compile("[-+]?[\\d.]*");
    private static final int MOST_PLACES = 20;
    private static final double[] POWERS_OF_TEN = IntStream.rangeClosed(0, MOST_PLACES)
            .mapToDouble(places -> Math.pow(10, places))
            .toArray();
    private static final double LOG10_2 = Math.log10(2);
    private static final int FLOAT_BITS = 24;

    private byte[] bytes = new byte[1 << 12];
    private int size;

    /** A text that a spreadsheet would run as a formula gets an apostrophe, which keeps it text. */
    public TsvRows text(String text) {
        String safe = isFormula(text) ? "'" + text : text;
        return field(needsQuotes(safe) ? '"' + safe.replace("\"", "\"\"") + '"' : safe);
    }

    /** A field without the apostrophe that {@link #text} may have given it. */
    public static String original(String field) {
        return field.startsWith("'") && isFormula(field.substring(1)) ? field.substring(1) : field;
    }

    private static boolean isFormula(String text) {
        return !text.isEmpty()
                && "=+-@\t\r".indexOf(text.charAt(0)) >= 0
                && !NUMBER.matcher(text).matches();
    }

    public TsvRows texts(List<String> texts) {
        texts.forEach(this::text);
        return this;
    }

    /** With enough digits to read back as the same float. */
    public TsvRows number(float value) {
        int places = value == 0 ? 1 : (int) Math.ceil((FLOAT_BITS - Math.getExponent(value)) * LOG10_2);
        return places > 0 && places <= MOST_PLACES ? decimal(value, places) : field(Float.toString(value));
    }

    /** A weight or a chance, to three decimals. */
    public TsvRows share(float value) {
        return decimal(value, 3);
    }

    public void endRow() {
        bytes[size - 1] = '\n';
    }

    void writeTo(OutputStream out) throws IOException {
        out.write(bytes, 0, size);
    }

    private static boolean needsQuotes(String text) {
        return text.indexOf('\t') >= 0 || text.indexOf('"') >= 0 || text.indexOf('\n') >= 0 || text.indexOf('\r') >= 0;
    }

    private TsvRows field(String text) {
        byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
        int start = reserve(encoded.length);
        System.arraycopy(encoded, 0, bytes, start, encoded.length);
        return this;
    }

    private TsvRows decimal(float value, int places) {
        int digits = (int) (Math.abs(value) * POWERS_OF_TEN[places] + 0.5);
        int count = places + 1;
        while (count < MOST_PLACES && digits >= POWERS_OF_TEN[count]) {
            count++;
        }
        int sign = Float.floatToRawIntBits(value) >>> 31;
        int start = reserve(sign + count + 1);
        bytes[start] = '-';
        int point = size - 2 - places;
        bytes[point] = '.';
        writeDigits(writeDigits(digits, point + 1, size - 1), start + sign, point);
        return this;
    }

    /** Writes the number's last digits, and returns the others. */
    private int writeDigits(int number, int from, int to) {
        int rest = number;
        for (int at = to - 1; at >= from; at--) {
            // Dividing by ten this way is fast before the optimising compiler has seen it, too.
            int tenth = (int) ((rest * 0xCCCCCCCDL) >>> 35);
            bytes[at] = (byte) ('0' + rest - 10 * tenth);
            rest = tenth;
        }
        return rest;
    }

    /** Makes room for a field and the tab after it, and returns where the field starts. */
    private int reserve(int length) {
        int start = size;
        size += length + 1;
        if (size > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * size);
        }
        bytes[size - 1] = '\t';
        return start;
    }
}
