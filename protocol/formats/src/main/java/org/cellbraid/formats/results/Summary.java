package org.cellbraid.formats.results;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.cellbraid.solvers.impute.Imputation;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.intake.CheckedSample;
import org.cellbraid.solvers.method.Alternative;
import org.cellbraid.solvers.method.Findings;
import org.cellbraid.solvers.method.Status;
import org.cellbraid.solvers.pipeline.Alignment;
import org.cellbraid.solvers.pipeline.Methods;
import org.cellbraid.solvers.pipeline.Model;
import org.cellbraid.solvers.place.PlacedCells;

/** The content of {@code summary.json}. */
public final class Summary {
    public static final String FILE = "summary.json";

    private Summary() {}

    /** Plain maps and lists, in the order in which they are written. */
    public static Map<String, Object> of(Result result) {
        Alignment alignment = result.alignment();
        Model model = alignment.model();
        Findings findings = model.findings();
        Map<String, Object> summary = new LinkedHashMap<>();
        summary.put("verdict", model.verdict().label());
        summary.put("method", Methods.nameIn(alignment.settings()));
        summary.put("algorithm", model.method());
        summary.putAll(result.origin());
        summary.put("cells", byModality(alignment, PlacedCells::size));
        summary.put("statuses", byModality(alignment, Summary::statuses));
        summary.put("evidence", findings.evidence());
        summary.put(
                "readings", findings.readings().stream().map(Summary::reading).toList());
        Map<String, String> parameters = new TreeMap<>(findings.parameters());
        parameters.putAll(alignment.settings().options());
        summary.put("parameters", parameters);
        summary.put("seed", alignment.settings().seed());
        summary.put("version", Version.CURRENT);
        summary.put("inputs", samples(alignment).map(Summary::input).toList());
        summary.put("convergence", findings.convergence());
        summary.put("warnings", warnings(alignment));
        summary.put("seconds", result.seconds().get());
        return summary;
    }

    /** What the method warns of, and what was decided about each input. */
    public static List<String> warnings(Alignment alignment) {
        return Stream.of(
                        alignment.model().findings().warnings().stream(),
                        samples(alignment).flatMap(Summary::notes),
                        Imputation.warnings(alignment).stream())
                .flatMap(some -> some)
                .distinct()
                .toList();
    }

    static ObjectWriter writer() {
        return new ObjectMapper()
                .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                .writerWithDefaultPrettyPrinter()
                .forType(Map.class);
    }

    static void write(ObjectWriter writer, Result result, Path folder) throws IOException {
        writer.writeValue(folder.resolve(FILE).toFile(), of(result));
    }

    /** Whether a file is a result's summary, and not another program's file of that name. */
    static boolean isOne(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(100), StandardCharsets.UTF_8)
                    .matches("(?s)\\{\\s*\"verdict\".*\"method\".*");
        }
    }

    /** How many cells have each status. */
    public static Map<String, Integer> statuses(PlacedCells cells) {
        Map<String, Integer> counts = new LinkedHashMap<>();
        for (Status status : Status.values()) {
            counts.put(status.label(), cells.withStatus(status).length);
        }
        counts.put(
                Status.DROPPED.label(),
                cells.samples().stream()
                        .mapToInt(sample -> sample.dropped().size())
                        .sum());
        return counts;
    }

    private static Map<String, Object> byModality(Alignment alignment, Function<PlacedCells, Object> value) {
        Map<String, Object> values = new LinkedHashMap<>();
        alignment.modalities().forEach(cells -> values.put(cells.modality(), value.apply(cells)));
        return values;
    }

    private static Stream<CheckedSample> samples(Alignment alignment) {
        return alignment.modalities().stream().flatMap(cells -> cells.samples().stream());
    }

    private static Stream<String> notes(CheckedSample checked) {
        return checked.notes().stream().map(note -> checked.sample().source() + ": " + note);
    }

    private static Map<String, Object> input(CheckedSample checked) {
        Sample sample = checked.sample();
        Map<String, Object> input = new LinkedHashMap<>();
        input.put("modality", sample.modality());
        input.put("sample", sample.name());
        input.put("source", sample.source());
        input.put("checksum", sample.checksum());
        input.put("cells", sample.cells().size());
        input.put("dropped", checked.dropped().size());
        input.put("features", sample.features().size());
        input.put("kind", checked.kind().name().toLowerCase(Locale.ROOT));
        input.put("values", checked.values().name().toLowerCase(Locale.ROOT));
        input.put("notes", checked.notes());
        return input;
    }

    private static Map<String, Object> reading(Alternative reading) {
        return new TreeMap<>(Map.of(
                "objective", reading.objective(),
                "clusters",
                        reading.correspondences().stream()
                                .map(pair -> new TreeMap<>(Map.of(
                                        "from",
                                        pair.from().label(),
                                        "to",
                                        pair.to().label(),
                                        "share",
                                        pair.share())))
                                .toList()));
    }
}
