package org.cellbraid.it;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cellbraid.formats.text.Table;
import org.cellbraid.messages.kafka.Json;

/** Reads what the program wrote. */
public final class Tables {
    private Tables() {}

    /** The rows of a tab-separated file, each by column name. */
    public static List<Map<String, String>> rows(Path file) {
        List<Map<String, String>> rows = new ArrayList<>();
        try (Table table = new Table(file)) {
            table.forEachRow(row -> rows.add(IntStream.range(0, table.header().size())
                    .boxed()
                    .collect(Collectors.toMap(table.header()::get, row::getField))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return rows;
    }

    public static JsonNode summary(Path result) {
        try {
            return json(Files.readString(result.resolve("summary.json")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static JsonNode json(String text) {
        try {
            return Json.MAPPER.readTree(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
