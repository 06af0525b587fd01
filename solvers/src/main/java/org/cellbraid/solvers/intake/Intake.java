package org.cellbraid.solvers.intake;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cellbraid.solvers.genome.Annotation;
import org.cellbraid.solvers.genome.Gene;
import org.cellbraid.solvers.genome.Interval;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.Parameter;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.input.Values;
import org.cellbraid.solvers.matrix.CellMatrix;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;

/** Decides from a sample's names and a few of its rows what it holds. */
public final class Intake {
    public static final List<Parameter> PARAMETERS = List.of();

    private static final int FEWEST_CELLS = 20;
    private static final int EXAMINED = 200;
    private static final int FEWEST_UNNAMED_GENES = 200;
    private static final Set<String> PROTEIN_MODALITIES = Set.of("protein", "proteins", "adt", "antibody", "cite");
    private static final Pattern NUMBERED = Pattern.compile("(.*?)\\d+");

    private Intake() {}

    public static CheckedSample check(Sample sample, Settings settings) {
        Values stated = settings.values().get(sample.modality());
        FeatureKind kind = stated == Values.REDUCED ? FeatureKind.COORDINATES : kindOf(sample);
        Values values =
                kind == FeatureKind.COORDINATES ? Values.REDUCED : stated != null ? stated : valuesOf(sample.matrix());
        List<String> notes = new ArrayList<>();
        if (values == Values.NORMALISED) {
            notes.add("the values are taken to be normalised already, and are used as they are");
        }
        CellMatrix matrix = sample.matrix();
        Map<Integer, String> dropped = new TreeMap<>();
        for (int row = 0; row < matrix.rows() && values != Values.REDUCED; row++) {
            if (matrix.entriesBefore(row) == matrix.entriesBefore(row + 1)) {
                dropped.put(row, "no counts");
            }
        }
        int[] kept = Indices.where(matrix.rows(), row -> !dropped.containsKey(row));
        if (kept.length == 0) {
            throw new BadInputException(sample.source() + ": no cell has any counts");
        }
        return new CheckedSample(sample, kind, values, kept, dropped, notes);
    }

    /** Checks the samples of one modality against each other. */
    public static void checkTogether(List<CheckedSample> samples) {
        CheckedSample first = samples.get(0);
        for (CheckedSample other : samples) {
            if (other.kind() != first.kind()) {
                throw new BadInputException("%s holds %s, but %s of the same modality holds %s"
                        .formatted(
                                other.sample().source(),
                                label(other.kind()),
                                first.sample().source(),
                                label(first.kind())));
            }
        }
    }

    /** The settings, with the genes that the samples carry standing in for an annotation that was not given. */
    public static Settings withDeliveredGenes(Settings settings, List<Sample> samples) {
        List<Gene> genes = samples.stream()
                .flatMap(sample -> sample.delivered().genes().stream())
                .distinct()
                .toList();
        return settings.annotation().genes().isEmpty()
                ? settings.with(new Annotation("the samples' own annotation", genes))
                : settings;
    }

    /** Refuses a modality with too few cells to fit on. */
    public static void checkEnough(List<CheckedSample> samples) {
        int cells = samples.stream().mapToInt(sample -> sample.kept().length).sum();
        if (cells < FEWEST_CELLS) {
            throw new BadInputException("%s: %d cells are too few to align; a modality needs at least %d"
                    .formatted(samples.get(0).sample().source(), cells, FEWEST_CELLS));
        }
    }

    private static String label(FeatureKind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }

    private static FeatureKind kindOf(Sample sample) {
        List<String> names = Arrays.stream(Indices.draw(sample.features().size(), EXAMINED, 0))
                .mapToObj(sample.features()::get)
                .toList();
        if (names.stream().filter(name -> Interval.parse(name).isPresent()).count() > 0.9 * names.size()) {
            return FeatureKind.PEAKS;
        }
        if (sample.features().size() < FEWEST_UNNAMED_GENES && areNumbered(names)) {
            return FeatureKind.COORDINATES;
        }
        return PROTEIN_MODALITIES.contains(sample.modality().toLowerCase(Locale.ROOT))
                ? FeatureKind.PROTEINS
                : FeatureKind.GENES;
    }

    /** Whether the names are one stem and a number, as in PC1, PC2 and so on. */
    private static boolean areNumbered(List<String> names) {
        List<Matcher> matchers =
                names.stream().map(NUMBERED::matcher).filter(Matcher::matches).toList();
        return matchers.size() == names.size()
                && matchers.stream().map(matcher -> matcher.group(1)).distinct().count() == 1;
    }

    /** Counts are never negative and mostly whole; some pipelines share a read out among genes. */
    private static Values valuesOf(CellMatrix matrix) {
        SparseRows rows = matrix.select(Indices.draw(matrix.rows(), EXAMINED, 0));
        int whole = 0;
        for (int p = 0; p < rows.entries(); p++) {
            float value = rows.values()[p];
            if (value < 0) {
                return Values.NORMALISED;
            }
            whole += value == Math.rint(value) ? 1 : 0;
        }
        return 2L * whole >= rows.entries() ? Values.COUNTS : Values.NORMALISED;
    }
}
