package org.cellbraid.solvers.intake;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.cellbraid.solvers.genome.Annotation;
import org.cellbraid.solvers.genome.Interval;
import org.cellbraid.solvers.genome.IntervalIndex;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.matrix.Indices;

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
    private static final int FEWEST_BY_CHANCE = 30;

    private static final double LEAST_ENRICHMENT = 1.6;
    private static final double SHARE_IN_GENES = 0.95;
    private static final double FEWEST_KNOWN = 0.05;
    private static final int FEWEST_GENES = 200;

    private GenomeCheck() {}

    static void checkPeaks(Sample sample, Annotation annotation, List<String> notes) {
        List<Interval> all = somePeaks(sample);
        IntervalIndex sites = annotation.startSites();
        List<Interval> peaks =
                all.stream().filter(peak -> sites.hasContig(peak.contig())).toList();
        if (peaks.isEmpty()) {
            throw new BadInputException(
                    "%s: its peaks lie on contigs, such as %s, that the annotation %s does not have; give --annotation for the species and genome build that the reads were mapped to"
                            .formatted(sample.source(), all.get(0).contig(), annotation.source()));
        }
        int met = meeting(peaks, sites, 0);
        double byChance = byChance(peaks, sites, SHIFTS);
        // Peaks that avoid start sites were chosen as distal ones, on this very build.
        if (byChance >= FEWEST_BY_CHANCE
                && met < LEAST_ENRICHMENT * byChance
                && met > byChance / LEAST_ENRICHMENT
                && !areTiles(peaks)
                && !followGenes(peaks, annotation)) {
            boolean lacksChromosomes =
                    all.stream().anyMatch(peak -> peak.contig().matches("\\d{1,2}") && !sites.hasContig(peak.contig()));
            throw new BadInputException(String.format(
                    Locale.ROOT,
                    "%s: the annotation %s is of another %s: %.1f%% of the peaks lie at its genes' start sites, and %.1f%% would by chance; give --annotation for the genome that the reads were mapped to",
                    sample.source(),
                    annotation.source(),
                    lacksChromosomes ? "species, or at least another genome build" : "genome build",
                    100.0 * met / peaks.size(),
                    100 * byChance / peaks.size()));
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

    private static boolean areTiles(List<Interval> peaks) {
        return peaks.stream()
                        .filter(peak -> peak.end() - peak.start() >= 100)
                        .filter(peak -> peak.start() % (peak.end() - peak.start()) <= 1
                                || peak.start() % (peak.end() - peak.start() + 1) <= 1)
                        .count()
                > 0.9 * peaks.size();
    }

    private static boolean followGenes(List<Interval> peaks, Annotation annotation) {
        IntervalIndex bodies = new IntervalIndex(annotation.genes().stream()
                .map(gene -> gene.withUpstream(2_000))
                .toList());
        int inside = meeting(peaks, bodies, 0);
        return inside >= SHARE_IN_GENES * peaks.size() && inside > byChance(peaks, bodies, FAR_SHIFTS);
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
            List<Interval> peaks = somePeaks(other);
            int met = meeting(peaks, known, 0);
            double byChance = byChance(peaks, known, SHIFTS);
            double common = (double) met * other.features().size() / peaks.size();
            boolean asByChance = byChance >= FEWEST_BY_CHANCE
                    && byChance < 0.4 * peaks.size()
                    && met < 1.3 * byChance
                    && met > byChance / 1.3;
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

    private static List<Interval> somePeaks(Sample sample) {
        return some(sample.features()).stream()
                .flatMap(name -> Interval.parse(name).stream())
                .toList();
    }

    private static double byChance(List<Interval> peaks, IntervalIndex targets, int[] shifts) {
        return Arrays.stream(shifts)
                .map(shift -> meeting(peaks, targets, shift))
                .average()
                .orElseThrow();
    }

    private static int meeting(List<Interval> peaks, IntervalIndex targets, int shift) {
        int count = 0;
        for (Interval peak : peaks) {
            Interval moved = new Interval(peak.contig(), peak.start() + shift, peak.end() + shift);
            count += targets.closest(moved, 0) >= 0 ? 1 : 0;
        }
        return count;
    }
}
