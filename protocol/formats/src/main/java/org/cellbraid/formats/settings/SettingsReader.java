package org.cellbraid.formats.settings;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.cellbraid.formats.contents.ReadOptions;
import org.cellbraid.formats.results.AnnDataFiles;
import org.cellbraid.formats.text.Table;
import org.cellbraid.formats.text.UserFiles;
import org.cellbraid.solvers.genome.Annotation;
import org.cellbraid.solvers.impute.Imputation;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.CellTable;
import org.cellbraid.solvers.input.Parameter;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.input.Values;
import org.cellbraid.solvers.intake.Intake;
import org.cellbraid.solvers.labels.LabelTransfer;
import org.cellbraid.solvers.pipeline.Methods;

/** Settings as the command line and Kafka records carry them: texts by name, and files by name. */
public final class SettingsReader {
    public static final Parameter ANNOTATION =
            Parameter.text("annotation", "GTF", "Gene positions as GTF, GFF3 or BED, to tie peaks to genes.");
    public static final Parameter HINTS = Parameter.text(
            "hints", "FILE", "A table of modality, cell and group: cells of one group are believed to correspond.");
    public static final Parameter LINKS =
            Parameter.text("links", "FILE", "A table of pairs of features that measure the same thing.");

    private static final String ONE_VALUES = "[^=,]+=(counts|normalised|reduced)";
    public static final Parameter VALUES = new Parameter(
            "values",
            "MODALITY=counts|normalised|reduced",
            "What a modality's numbers are, where the intake checks decide wrongly. May be repeated.",
            text -> text.matches(ONE_VALUES + "(," + ONE_VALUES + ")*"),
            "MODALITY=counts, MODALITY=normalised or MODALITY=reduced");

    /** The settings that are files. {@code labels} is one too, unless it names a column. */
    public static final List<Parameter> FILES = List.of(ANNOTATION, HINTS, LINKS);

    /** The settings that hold a value for each modality, joined by commas. */
    public static final List<Parameter> REPEATABLE =
            List.of(VALUES, ReadOptions.LAYER, ReadOptions.OBSM, ReadOptions.CELLS_IN);

    /** The settings that decide what becomes of an input before it is aligned. */
    public static final List<Parameter> INTAKE = Stream.of(
                    List.of(ANNOTATION, VALUES), ReadOptions.PARAMETERS, Intake.PARAMETERS)
            .flatMap(List::stream)
            .toList();

    public static final List<Parameter> ALL = Stream.of(
                    FILES, Methods.PARAMETERS, INTAKE, List.of(Imputation.IMPUTE, AnnDataFiles.COUPLING))
            .flatMap(List::stream)
            .distinct()
            .toList();

    private SettingsReader() {}

    public static Settings read(Map<String, String> options, Map<String, Path> files) {
        options.forEach((name, value) -> ALL.stream()
                .filter(parameter -> parameter.name().equals(name) && !FILES.contains(parameter))
                .findFirst()
                .orElseThrow(() -> new BadInputException("'" + name + "' is not a setting that takes a value"))
                .check(value));
        for (String name : files.keySet()) {
            if (!name.equals(LabelTransfer.LABELS.name())
                    && FILES.stream().noneMatch(parameter -> parameter.name().equals(name))) {
                throw new BadInputException("'" + name + "' is not a setting that takes a file");
            }
        }
        Function<Parameter, Optional<Path>> file = parameter -> Optional.ofNullable(files.get(parameter.name()));
        return new Settings(
                new TreeMap<>(options),
                file.apply(ANNOTATION).map(AnnotationReader::read).orElse(Annotation.NONE),
                values(options.getOrDefault(VALUES.name(), "")),
                file.apply(LabelTransfer.LABELS)
                        .map(path -> CellTableReader.read(path, "label"))
                        .orElse(CellTable.EMPTY),
                file.apply(HINTS)
                        .map(path -> CellTableReader.read(path, "group"))
                        .orElse(CellTable.EMPTY),
                file.apply(LINKS).map(SettingsReader::links).orElse(List.of()));
    }

    private static Map<String, Values> values(String text) {
        Map<String, Values> values = new HashMap<>();
        for (String entry : text.split(",", -1)) {
            int sign = entry.indexOf('=');
            if (sign > 0) {
                values.put(
                        entry.substring(0, sign).toLowerCase(Locale.ROOT),
                        Values.valueOf(entry.substring(sign + 1).toUpperCase(Locale.ROOT)));
            }
        }
        return values;
    }

    /** A header, if there is one, reads as a pair of features that no sample has, and does no harm. */
    private static List<Settings.Link> links(Path file) {
        return UserFiles.read(file, () -> {
            try (Table table = new Table(file)) {
                if (table.header().size() < 2) {
                    throw new BadInputException(file + ": a table of links has two columns of feature names");
                }
                List<Settings.Link> links = new ArrayList<>(List.of(
                        new Settings.Link(table.header().get(0), table.header().get(1))));
                table.forEachRow(row -> {
                    if (Table.field(row, 0).isEmpty() || Table.field(row, 1).isEmpty()) {
                        throw table.problem(row, "a link names two features; complete it or remove it");
                    }
                    links.add(new Settings.Link(row.getField(0), row.getField(1)));
                });
                return links;
            }
        });
    }
}
