package org.cellbraid.formats.samples;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file or folder to read, written {@code MODALITY[:SAMPLE]=PATH} or just {@code PATH}.
 *
 * @param modality empty to take whatever the path holds
 * @param sample empty until a name is chosen
 */
public record Input(String modality, String sample, Path path) {
    private static final Pattern NAMED = Pattern.compile("([A-Za-z][\\w.-]*)(?::([^=]+))?=(.+)");

    public static Input parse(String text) {
        Matcher named = NAMED.matcher(text);
        return named.matches() && !Files.exists(Path.of(text))
                ? new Input(
                        named.group(1).toLowerCase(Locale.ROOT),
                        Objects.requireNonNullElse(named.group(2), ""),
                        Path.of(named.group(3)))
                : new Input("", "", Path.of(text));
    }

    /** Names each unnamed input by the shortest end of its path that tells it from the others. */
    public static List<Input> named(List<Input> inputs) {
        return inputs.stream()
                .map(input -> input.sample.isEmpty()
                        ? new Input(input.modality, input.shortestName(inputs), input.path)
                        : input)
                .toList();
    }

    private String shortestName(List<Input> inputs) {
        Path own = absolute();
        for (int parts = 1; parts < own.getNameCount(); parts++) {
            Path end = own.subpath(own.getNameCount() - parts, own.getNameCount());
            if (inputs.stream().map(Input::absolute).noneMatch(other -> !other.equals(own) && other.endsWith(end))) {
                return end.toString();
            }
        }
        return own.toString();
    }

    private Path absolute() {
        return path.toAbsolutePath().normalize();
    }
}
