package org.cellbraid.ops.view;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import org.cellbraid.formats.store.Checksums;
import org.cellbraid.messages.kafka.Json;

/** Writes {@code report.html}: the dashboard's project view with its data and scripts, in one file. */
public final class Report {
    private Report() {}

    public static void write(ProjectView view, Path file) throws IOException {
        String style = WebFiles.read(WebFiles.STYLE);
        String script = WebFiles.projectScript("report.js");
        // With no '<' left in it, no user's text can end the element that holds the data.
        String data = new String(Json.write(view), StandardCharsets.UTF_8).replace("<", "\\u003c");
        Files.writeString(file, WebFiles.read("report.html").formatted(hash(style), hash(script), style, data, script));
    }

    /** The page's policy lets only the style and the script with these hashes run. */
    private static String hash(String text) {
        return Base64.getEncoder().encodeToString(Checksums.digest().digest(text.getBytes(StandardCharsets.UTF_8)));
    }
}
