package org.cellbraid.messages.kafka;

import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Says where the bytes of a record on the samples topic belong. It travels in a header, and the bytes are the value.
 *
 * @param file the place of the file in the {@link Request#files()} that will follow
 */
public record Chunk(String requestId, int file, long offset) {
    public static final String HEADER = "cellbraid-chunk";

    /** Leaves room for headers below Kafka's default limit of 1 MiB. */
    public static final int MOST_BYTES = 960 * 1024;

    public static final long LARGEST_FILE = 256L << 30;

    private static final Pattern FORM = Pattern.compile("(\\d{1,3}) (\\d{1,13}) (.+)");

    public static Optional<Chunk> parse(byte[] header) {
        Matcher form = FORM.matcher(new String(header, StandardCharsets.UTF_8));
        return form.matches()
                ? Optional.of(new Chunk(form.group(3), Integer.parseInt(form.group(1)), Long.parseLong(form.group(2))))
                : Optional.empty();
    }

    public byte[] header() {
        return (file + " " + offset + " " + requestId).getBytes(StandardCharsets.UTF_8);
    }
}
