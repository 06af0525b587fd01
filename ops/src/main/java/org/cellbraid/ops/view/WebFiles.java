package org.cellbraid.ops.view;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The pages' scripts and styles, which are resources of this package, and the chart library from its WebJar. */
public final class WebFiles {
    public static final String STYLE = "style.css";

    private static final List<String> PROJECT_SCRIPTS = List.of(
            "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.min.js",
            "page.js",
            "map.js",
            "heatmap.js",
            "project.js");

    private WebFiles() {}

    public static String read(String name) {
        try (InputStream in = WebFiles.class.getResourceAsStream(name)) {
            return new String(requireNonNull(in, name).readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One script: what draws a project, followed by the page's own. */
    public static String projectScript(String... own) {
        return Stream.concat(PROJECT_SCRIPTS.stream(), Stream.of(own))
                .map(WebFiles::read)
                .collect(Collectors.joining("\n", "\"use strict\";\n", ""));
    }
}
