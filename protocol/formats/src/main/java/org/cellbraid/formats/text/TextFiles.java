package org.cellbraid.formats.text;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.input.BOMInputStream;

/** Opens UTF-8 text files, gzipped if their name says so. */
public final class TextFiles {
    private static final int BUFFER = 1 << 16;

    private TextFiles() {}

    public static InputStream bytes(Path file) throws IOException {
        InputStream in = Files.newInputStream(file);
        try {
            return BOMInputStream.builder()
                    .setInputStream(file.toString().endsWith(".gz") ? new GZIPInputStream(in, BUFFER) : in)
                    .get();
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    public static BufferedReader open(Path file) throws IOException {
        return new BufferedReader(new InputStreamReader(bytes(file), StandardCharsets.UTF_8), BUFFER);
    }

    /** The file's name in lower case, without a final {@code .gz}. */
    public static String plainName(Path file) {
        return String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
    }
}
