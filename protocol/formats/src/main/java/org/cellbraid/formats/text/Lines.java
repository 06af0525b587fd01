package org.cellbraid.formats.text;

import com.fasterxml.jackson.core.io.NumberInput;
import java.nio.charset.StandardCharsets;

/** A cursor over whole lines of a large text file, which reads numbers straight from the bytes. */
public final class Lines {
    private static final int MOST_DIGITS = 18;

    private final byte[] bytes;
    private final int end;
    private int at;
    private int passed;
    private boolean inLine;

    /** The last byte before {@code end} is a line feed, at which every loop stops. */
    Lines(byte[] bytes, int end) {
        this.bytes = bytes;
        this.end = end;
    }

    /** The size of the text. */
    public int size() {
        return end;
    }

    /** Moves to the next line that is neither empty nor a comment, which starts with # or %. */
    public boolean next() {
        if (inLine) {
            leaveLine();
        }
        while (at < end && isIdle()) {
            leaveLine();
        }
        inLine = at < end;
        return inLine;
    }

    private boolean isIdle() {
        byte first = bytes[at];
        if (first > '%' || first < 0) {
            return false;
        }
        int start = at;
        boolean idle = first == '#' || first == '%' || atEnd();
        at = start;
        return idle;
    }

    private void leaveLine() {
        int place = at;
        while (bytes[place] != '\n') {
            place++;
        }
        at = place + 1;
        passed++;
    }

    /** Skips blanks, and tells whether the line has no more. */
    private boolean atEnd() {
        while (bytes[at] == ' ' || bytes[at] == '\t' || bytes[at] == '\r') {
            at++;
        }
        return bytes[at] == '\n';
    }

    /** The whole number after any blanks, which must not be negative. */
    public long whole() {
        atEnd();
        int start = at;
        long value = digits();
        if (value >= 0) {
            return value;
        }
        // R writes 100000 as 1e+05.
        double real = real(start);
        if (real < 0 || real != Math.rint(real)) {
            throw problem("'" + real + "' is not a whole number");
        }
        return (long) real;
    }

    /** The number after any blanks. */
    public float number() {
        atEnd();
        int start = at;
        long value = digits();
        return value >= 0 ? (float) value : (float) real(start);
    }

    /** Reads a word of digits and the one blank after it, or gives -1. */
    private long digits() {
        int place = at;
        long value = 0;
        for (int digit = bytes[place] - '0'; digit >= 0 && digit <= 9; digit = bytes[++place] - '0') {
            value = 10 * value + digit;
        }
        if (place == at || place - at > MOST_DIGITS || (bytes[place] & 0xFF) > ' ') {
            return -1;
        }
        at = bytes[place] == '\n' ? place : place + 1;
        return value;
    }

    private double real(int start) {
        int stop = start;
        while ((bytes[stop] & 0xFF) > ' ') {
            stop++;
        }
        at = bytes[stop] == '\n' ? stop : stop + 1;
        String word = new String(bytes, start, Math.min(stop - start, 100), StandardCharsets.ISO_8859_1);
        try {
            return word.equalsIgnoreCase("nan") || word.equals("NA") ? Double.NaN : NumberInput.parseDouble(word, true);
        } catch (NumberFormatException e) {
            throw problem(word.isEmpty() ? "a number is missing" : "'" + word + "' is not a number");
        }
    }

    /** The text up to the next tab, which is passed; empty at the end of the line. */
    public String field() {
        int start = at;
        int stop = passField();
        return new String(bytes, start, stop - start, StandardCharsets.UTF_8);
    }

    public boolean hasField() {
        return bytes[at] != '\n';
    }

    public void skipField() {
        passField();
    }

    /** Gives the place where the field ends. */
    private int passField() {
        int stop = at;
        while (bytes[stop] != '\t' && bytes[stop] != '\n') {
            stop++;
        }
        boolean carriageReturn = stop > at && bytes[stop - 1] == '\r';
        at = bytes[stop] == '\n' ? stop : stop + 1;
        return carriageReturn ? stop - 1 : stop;
    }

    /** A refusal that will be given the number of this line. */
    public Problem problem(String cause) {
        return new Problem(cause);
    }

    int passed() {
        return passed;
    }

    /** What is wrong with the current line. */
    public static final class Problem extends RuntimeException {
        private static final long serialVersionUID = 1;

        private Problem(String cause) {
            super(cause);
        }
    }
}
