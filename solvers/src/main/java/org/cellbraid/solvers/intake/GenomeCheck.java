package org.cellbraid.solvers.intake;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import org.cellbraid.solvers.genome.Annotation;
import org.cellbraid.solvers.genome.Interval;
import org.cellbraid.solvers.genome.IntervalIndex;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.matrix.CellMatrix;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;

/**
 * Checks that features lie on the genome that they are said to. Open chromatin marks genes' start sites, so on the
 * right build peaks meet start sites far more often than the same peaks moved a few thousand bases; on another build,
 * or in another species, they meet them just as often.
 */
final class GenomeCheck {
    private static final int EXAMINED = 5_000;
    private static final int[] SHIFTS = {-13_000, -8_000, -5_000, 5_000, 8_000, 13_000};

    /** Peaks that were chosen for lying in genes leave them when they are moved this far. */
    private static final int[] FAR_SHIFTS = {-1_300_000, -700_000, 700_000, 1_300_000};

    /** With fewer meetings by chance than this, the test has no power and nothing is refused. */
    private static final int FEWEST_BY_CHANCE = 15;

    /** Narrower peaks are widened to this, or too few would meet anything. */
    private static final int NARROWEST = 1_000;

    private static final double LEAST_ENRICHMENT = 1.6;
    private static final double SHARE_IN_GENES = 0.95;
    private static final double FEWEST_KNOWN = 0.05;
    private static final int FEWEST_GENES = 200;

    private GenomeCheck() {}

    static void checkPeaks(Sample sample, Annotation annotation, List<String> notes) {
        List<Peak> all = somePeaks(sample);
        IntervalIndex sites = annotation.startSites();
        List<Peak> peaks = all.stream()
                .filter(peak -> sites.hasContig(peak.place.contig()))
                .toList();
        if (peaks.isEmpty()) {
            throw new BadInputException(
                    "%s: its peaks lie on contigs, such as %s, that the annotation %s does not have; give --annotation for the species and genome build that the reads were mapped to"
                            .formatted(sample.source(), all.get(0).place.contig(), annotation.source()));
        }
        Meetings meetings = Meetings.of(peaks, sites, SHIFTS, column -> 1);
        if (meetings.byChance >= FEWEST_BY_CHANCE
                && meetings.areWithin(LEAST_ENRICHMENT)
                && !areTiles(peaks)
                && !Meetings.of(peaks, sites, SHIFTS, openness(sample.matrix())).exceed(LEAST_ENRICHMENT)
                && !followGenes(peaks, annotation)) {
            boolean lacksChromosomes = all.stream()
                    .map(peak -> peak.place.contig())
                    .anyMatch(contig -> contig.matches("\\d{1,2}") && !sites.hasContig(contig));
            throw new BadInputException(String.format(
                    Locale.ROOT,
                    "%s: the annotation %s is of another %s: %.1f%% of the peaks lie at its genes' start sites, and %.1f%% would by chance; give --annotation for the genome that the reads were mapped to",
                    sample.source(),
                    annotation.source(),
                    lacksChromosomes ? "species, and so another genome build" : "genome build or species",
                    100 * meetings.met / peaks.size(),
                    100 * meetings.byChance / peaks.size()));
        }
        if (peaks.size() < all.size()) {
            notes.add("%s%d peaks lie on contigs that the annotation lacks, and are tied to no gene"
                    .formatted(
                            sample.features().size() > EXAMINED ? "about " : "",
                            (long) (all.size() - peaks.size())
                                    * sample.features().size()
                                    / all.size()));
        }
    }

    /** Promoters are open in the most cells, which shows even where peaks were chosen for being variable. */
    private static IntToDoubleFunction openness(CellMatrix matrix) {
        SparseRows rows = matrix.select(ValueCheck.examinedRows(matrix.rows()));
        int[] open = new int[matrix.columns()];
        Arrays.stream(rows.indices(), 0, (int) rows.entries()).forEach(column -> open[column]++);
        return column -> open[column];
    }

    /** Bins of one width say nothing by where they lie. */
    private static boolean areTiles(List<Peak> peaks) {
        return peaks.stream().map(Peak::place).filter(GenomeCheck::isTile).count() > 0.9 * peaks.size();
    }

    private static boolean isTile(Interval place) {
        int width = (place.end() - place.start() + 1) / 10 * 10;
        return width >= 100 && place.start() % width <= 1;
    }

    private static boolean followGenes(List<Peak> peaks, Annotation annotation) {
        IntervalIndex bodies = new IntervalIndex(annotation.genes().stream()
                .map(gene -> gene.withUpstream(2_000))
                .toList());
        Meetings inside = Meetings.of(peaks, bodies, FAR_SHIFTS, column -> 1);
        return inside.met >= SHARE_IN_GENES * peaks.size() && inside.exceed(1);
    }

    static void checkGenes(Sample sample, Annotation annotation, List<String> notes) {
        List<String> names = some(sample.features());
        double known =
                names.stream().filter(name -> annotation.find(name).isPresent()).count() / (double) names.size();
        int features = sample.features().size();
        if (sample.modality().equals("rna")
                && features >= FEWEST_GENES
                && known * features
                        < FEWEST_KNOWN * Math.min(features, annotation.genes().size())) {
            throw new BadInputException(
                    "%s: almost none of its genes, such as %s, are in the annotation %s, which has %s; give --annotation for the species, with the names, that the reads were counted by"
                            .formatted(
                                    sample.source(),
                                    names.get(0),
                                    annotation.source(),
                                    annotation.genes().get(0).symbol()));
        }
        if (known < 0.5) {
            notes.add("only %d%% of its features are genes of the annotation".formatted(Math.round(100 * known)));
        }
    }

    /** Two samples of one genome call many peaks at the same places, whatever their names. */
    static void checkSamePeaks(Sample first, List<Sample> others) {
        IntervalIndex known = new IntervalIndex(first.features().stream()
                .flatMap(name -> Interval.parse(name).stream())
                .toList());
        for (Sample other : others) {
            List<Peak> peaks = somePeaks(other);
            Meetings meetings = Meetings.of(peaks, known, SHIFTS, column -> 1);
            double common = meetings.met * other.features().size() / peaks.size();
            boolean asByChance = meetings.byChance >= 4 * FEWEST_BY_CHANCE
                    && meetings.byChance < 0.4 * peaks.size()
                    && meetings.areWithin(1.3)
                    && !areTiles(peaks);
            if (asByChance
                    || common
                            < 0.01
                                    * Math.min(
                                            first.features().size(),
                                            other.features().size())) {
                throw new BadInputException(
                        "%s and %s have almost no peaks in common by position, beyond chance; map both to the same species and genome build"
                                .formatted(first.source(), other.source()));
            }
        }
    }

    /** Named features of two samples of one modality. */
    static void checkSameNames(Sample first, List<Sample> others, Annotation annotation) {
        Set<String> known = first.features().stream().map(annotation::keyOf).collect(Collectors.toSet());
        for (Sample other : others) {
            List<String> names = some(other.features());
            double common = (double) names.stream()
                            .map(annotation::keyOf)
                            .filter(known::contains)
                            .count()
                    * other.features().size()
                    / names.size();
            if (common < FEWEST_KNOWN * Math.min(known.size(), other.features().size())) {
                throw new BadInputException(
                        "%s and %s have almost no features in common ('%s' against '%s'); name them alike, or give --annotation if one has Ensembl identifiers and the other symbols"
                                .formatted(
                                        first.source(),
                                        other.source(),
                                        first.features().get(0),
                                        names.get(0)));
            }
        }
    }

    private static List<String> some(List<String> names) {
        return Arrays.stream(Indices.draw(names.size(), EXAMINED, 0))
                .mapToObj(names::get)
                .toList();
    }

    private static List<Peak> somePeaks(Sample sample) {
        return Arrays.stream(Indices.draw(sample.features().size(), EXAMINED, 0))
                .boxed()
                .flatMap(column ->
                        Interval.parse(sample.features().get(column)).map(place -> new Peak(column, place)).stream())
                .toList();
    }

    private record Peak(int column, Interval place) {}

    /** The weight of the peaks that meet a target where they are, and on average when they are moved. */
    private record Meetings(double met, double byChance) {
        static Meetings of(List<Peak> peaks, IntervalIndex targets, int[] shifts, IntToDoubleFunction weight) {
            IntToDoubleFunction met = shift -> {
                double sum = 0;
                for (Peak peak : peaks) {
                    Interval moved =
                            new Interval(peak.place.contig(), peak.place.start() + shift, peak.place.end() + shift);
                    int slack = Math.max(0, NARROWEST - (moved.end() - moved.start())) / 2;
                    sum += targets.closest(moved, slack) >= 0 ? weight.applyAsDouble(peak.column) : 0;
                }
                return sum;
            };
            return new Meetings(
                    met.applyAsDouble(0),
                    Arrays.stream(shifts).mapToDouble(met).average().orElseThrow());
        }

        boolean exceed(double factor) {
            return met > factor * byChance;
        }

        /** Far fewer than by chance is no accident either: distal peaks were chosen, on this very build. */
        boolean areWithin(double factor) {
            return !exceed(factor) && exceed(1 / (factor * factor));
        }
    }
}
