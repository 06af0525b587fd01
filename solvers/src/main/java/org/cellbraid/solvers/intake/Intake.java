package org.cellbraid.solvers.intake;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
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
import org.jspecify.annotations.Nullable;

/** Decides from a sample's names and a few of its rows what it holds, and refuses one that cannot be right. */
public final class Intake {
    public static final Parameter MIN_FEATURES = Parameter.whole(
            "min-features",
            1,
            Integer.MAX_VALUE,
            "Drops cells in which fewer genes or peaks were seen (default: 1, and more in an unfiltered matrix).");
    public static final Parameter GENOME_CHECK = Parameter.choice(
            "genome-check",
            List.of("on", "off"),
            "Whether a sample that does not fit the annotation is refused (default: on).");
    public static final List<Parameter> PARAMETERS = List.of(MIN_FEATURES, GENOME_CHECK);

    private static final int FEWEST_CELLS = 20;
    private static final int EXAMINED = 200;
    private static final int FEWEST_UNNAMED_GENES = 200;
    private static final Set<String> PROTEIN_MODALITIES =
            Set.of("protein", "proteins", "prot", "adt", "antibody", "cite");
    private static final Pattern NUMBERED = Pattern.compile("(.*?)\\d+");

    private Intake() {}

    public static CheckedSample check(Sample sample, Settings settings) {
        List<String> notes = new ArrayList<>(sample.delivered().notes());
        Values stated = settings.values().get(sample.modality());
        FeatureKind kind = stated == Values.REDUCED ? FeatureKind.COORDINATES : kindOf(sample, stated);
        Values values = kind == FeatureKind.COORDINATES
                ? Values.REDUCED
                : stated != null ? stated : ValueCheck.of(sample.matrix(), kind, notes);
        Annotation annotation = settings.annotation();
        boolean annotated = !annotation.genes().isEmpty();
        boolean checked = annotated && !settings.text(GENOME_CHECK).orElse("on").equals("off");
        if (kind == FeatureKind.PEAKS && checked) {
            GenomeCheck.checkPeaks(sample, annotation, notes);
        } else if (kind == FeatureKind.GENES && checked) {
            GenomeCheck.checkGenes(sample, annotation, notes);
        } else if (kind == FeatureKind.PEAKS
                && !annotated
                && !sample.delivered().genes().isEmpty()) {
            notes.add("with no --annotation, peaks are tied to genes by the positions that came with the sample");
        }
        CellMatrix matrix = sample.matrix();
        int[] sizes = new int[matrix.rows()];
        Arrays.setAll(sizes, row -> (int) (matrix.entriesBefore(row + 1) - matrix.entriesBefore(row)));
        int least = switch (kind) {
            case COORDINATES -> 0;
            case PROTEINS -> 1;
            case GENES, PEAKS -> leastFeatures(sizes, settings, notes);
        };
        int[] kept = Indices.where(sizes.length, row -> sizes[row] >= least);
        if (kept.length == 0) {
            throw new BadInputException(sample.source()
                    + (least == 1
                            ? ": no cell has any counts"
                            : ": no cell has counts of " + least + " features; lower --min-features"));
        }
        return new CheckedSample(sample, kind, values, kept, new DroppedCells(sizes, least), notes, annotation);
    }

    private static int leastFeatures(int[] sizes, Settings settings, List<String> notes) {
        return settings.whole(MIN_FEATURES).orElseGet(() -> {
            OptionalInt cutOff = Droplets.cutOffIfUnfiltered(sizes);
            cutOff.ifPresent(least -> notes.add(
                    "it is an unfiltered droplet matrix, so barcodes with fewer than %d features are dropped as empty; give the filtered matrix, or --min-features"
                            .formatted(least)));
            return cutOff.orElse(1);
        });
    }

    /** Checks the samples of one modality against each other. */
    public static void checkTogether(List<CheckedSample> samples) {
        CheckedSample first = samples.get(0);
        for (CheckedSample other : samples) {
            if (other.kind() != first.kind()) {
                throw new BadInputException("%s holds %s, but %s of the same modality holds %s"
                        .formatted(
                                other.sample().source(),
                                other.description(),
                                first.sample().source(),
                                first.description()));
            }
        }
        List<Sample> others = samples.stream()
                .map(CheckedSample::sample)
                .skip(1)
                .filter(other -> !looksLike(first.sample().features(), other.features()))
                .toList();
        if (!others.isEmpty() && first.kind() == FeatureKind.PEAKS) {
            GenomeCheck.checkSamePeaks(first.sample(), others);
        } else if (!others.isEmpty()) {
            GenomeCheck.checkSameNames(first.sample(), others, first.annotation());
        }
    }

    /** Most samples of a project list the same features, which a few names show. */
    private static boolean looksLike(List<String> names, List<String> others) {
        return names.size() == others.size()
                && IntStream.range(0, EXAMINED)
                        .map(step -> (int) ((long) step * names.size() / EXAMINED))
                        .allMatch(place -> names.get(place).equals(others.get(place)));
    }

    /** The settings, with the genes that the samples carry standing in for an annotation that was not given. */
    public static Settings withDeliveredGenes(Settings settings, List<Sample> samples) {
        if (!settings.annotation().genes().isEmpty()) {
            return settings;
        }
        Map<String, Gene> genes = new LinkedHashMap<>();
        samples.stream()
                .flatMap(sample -> sample.delivered().genes().stream())
                .forEach(gene -> genes.merge(gene.symbol(), gene, Gene::spanning));
        return settings.with(new Annotation("the samples' own annotation", List.copyOf(genes.values())));
    }

    /** Refuses a modality with too few cells to fit on. */
    public static void checkEnough(List<CheckedSample> samples) {
        int cells = samples.stream().mapToInt(sample -> sample.kept().length).sum();
        if (cells < FEWEST_CELLS) {
            throw new BadInputException("%s: %d cells are too few to align; a modality needs at least %d"
                    .formatted(samples.get(0).sample().source(), cells, FEWEST_CELLS));
        }
    }

    /** Methylation may have missing values, and is no abundance: a zero is a measurement, and depth means nothing. */
    public static boolean isMethylation(String modality) {
        return modality.toLowerCase(Locale.ROOT).contains("meth");
    }

    private static FeatureKind kindOf(Sample sample, @Nullable Values stated) {
        if (isMethylation(sample.modality()) && stated == null) {
            return FeatureKind.COORDINATES;
        }
        if (Interval.shareAmong(sample.features()) > 0.9) {
            return FeatureKind.PEAKS;
        }
        Optional<String> stem = stemOf(sample.features());
        if (stem.isPresent()
                && stated != Values.COUNTS
                && (sample.features().size() < FEWEST_UNNAMED_GENES
                        || stem.get().endsWith("dim"))) {
            return FeatureKind.COORDINATES;
        }
        return PROTEIN_MODALITIES.contains(sample.modality().toLowerCase(Locale.ROOT))
                ? FeatureKind.PROTEINS
                : FeatureKind.GENES;
    }

    /** The stem, if the names are all one stem and a number, as PC1 and PC2 are, and CD4 and CD8 only seem to be. */
    private static Optional<String> stemOf(List<String> names) {
        List<Optional<String>> stems = Arrays.stream(Indices.draw(names.size(), EXAMINED, 0))
                .mapToObj(place -> NUMBERED.matcher(names.get(place)))
                .map(name -> Optional.of(name).filter(Matcher::matches).map(numbered -> numbered.group(1)))
                .distinct()
                .toList();
        return stems.size() == 1 ? stems.get(0).filter(stem -> !stem.matches("CD|ENS[A-Z]*")) : Optional.empty();
    }
}
