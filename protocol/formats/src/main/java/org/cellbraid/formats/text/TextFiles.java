package org.cellbraid.formats.text;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.CountingInputStream;
import org.cellbraid.formats.blocks.Limits;
import org.cellbraid.formats.blocks.Refusal;

/** Opens text files, gzipped if their name says so. */
public final class TextFiles {
    private static final int BUFFER = 1 << 16;
    private static final Pattern GZIPPED = Pattern.compile("(?i)\\.b?gz$");

    /** A table that is nearly all zeros shrinks about a hundred times. */
    private static final int GREATEST_RATIO = 500;

    private static final long ALWAYS_ALLOWED = 64_000_000;

    private TextFiles() {}

    /** The bytes of a UTF-8 file, without its byte-order mark. */
    public static InputStream bytes(Path file) throws IOException {
        return BOMInputStream.builder().setInputStream(inflated(file)).get();
    }

    /** UTF-8, or UTF-16 where a byte-order mark says so, as spreadsheets write it. */
    public static BufferedReader open(Path file) throws IOException {
        BOMInputStream in = BOMInputStream.builder()
                .setInputStream(inflated(file))
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        try {
            Charset charset = Charset.forName(Objects.requireNonNullElse(in.getBOMCharsetName(), "UTF-8"));
            return new BufferedReader(new InputStreamReader(in, charset.newDecoder()), BUFFER);
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    private static InputStream inflated(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new Refusal("it is a folder; give a file");
        }
        return isGzipped(file) ? inflated(file, in -> new GZIPInputStream(in, BUFFER)) : Files.newInputStream(file);
    }

    /** A compressed file's bytes, refused as soon as they outgrow the limits. */
    public static InputStream inflated(Path file, IOFunction<InputStream, InputStream> inflation) throws IOException {
        CountingInputStream compressed = new CountingInputStream(Files.newInputStream(file));
        try {
            return new CountingInputStream(inflation.apply(compressed)) {
                @Override
                protected synchronized void afterRead(int bytes) {
                    super.afterRead(bytes);
                    if (Limits.INFLATED_BYTES.check(getByteCount())
                            > ALWAYS_ALLOWED + GREATEST_RATIO * compressed.getByteCount()) {
                        throw new Refusal(
                                "it grows beyond the limit of %d times its size when it is decompressed; if it is sound, decompress it first"
                                        .formatted(GREATEST_RATIO));
                    }
                }
            };
        } catch (IOException | RuntimeException e) {
            compressed.close();
            throw e;
        }
    }

    public static boolean isGzipped(Path file) {
        return GZIPPED.matcher(file.toString()).find();
    }

    /** The file's name in lower case, without a final {@code .gz}. */
    public static String plainName(Path file) {
        return GZIPPED.matcher(String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT))
                .replaceFirst("");
    }

    /** The first lines that are not empty, as many as fit the two limits, but at least three. */
    public static List<String> head(Path file, int mostLines, int mostCharacters) throws IOException {
        try (BufferedReader text = open(file)) {
            List<String> lines = new ArrayList<>();
            StringBuilder line = new StringBuilder();
            long taken = 0;
            for (int next = 0;
                    next >= 0 && lines.size() < mostLines && (taken < mostCharacters || lines.size() < 3); ) {
                next = text.read();
                if (next >= 0 && next != '\n' && next != '\r') {
                    Limits.LINE_BYTES.check(line.append((char) next).length());
                    continue;
                }
                if (line.chars().anyMatch(character -> " \t,;\"".indexOf(character) < 0)) {
                    lines.add(line.toString());
                    taken += line.length();
                }
                line.setLength(0);
            }
            return lines;
        }
    }
}
