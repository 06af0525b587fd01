package org.cellbraid.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cellbraid.solvers.evaluate.Scores;
import org.cellbraid.solvers.genome.Interval;
import org.cellbraid.solvers.input.CellId;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.pipeline.Aligner;
import org.cellbraid.solvers.place.PlacedCells;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Samples that differ as real ones do: in their peaks, their gene lists, their chemistry and their cell types. */
class RealSamplesTest {
    /** Five samples a modality. Each ATAC sample lacks 30% of the peaks, and has the rest shifted by up to 150 bases. */
    static List<Sample> withOwnPeakSets() {
        List<Sample> samples = new ArrayList<>(Samples.split(RealData.sample("rna", "pbmc-multiome/rna.h5ad"), 5));
        Random random = new Random(1);
        for (Sample part : Samples.split(RealData.sample("atac", "pbmc-multiome/atac.h5ad"), 5)) {
            int[] called = Indices.where(part.features().size(), peak -> random.nextDouble() >= 0.3);
            List<String> peaks = Arrays.stream(called)
                    .mapToObj(column -> {
                        Interval peak =
                                Interval.parse(part.features().get(column)).orElseThrow();
                        int shift = random.nextInt(-150, 151);
                        return new Interval(peak.contig(), peak.start() + shift, peak.end() + shift).name();
                    })
                    .toList();
            samples.add(Samples.withFeatures(
                    part,
                    peaks,
                    ((SparseRows) part.matrix())
                            .mapColumns(Indices.placesOf(called, part.features().size()), called.length)));
        }
        return samples;
    }

    @Test
    void joinsPeakSetsByPosition() {
        Scores scores = Samples.score(
                new Aligner(RealData.withGenome("hg38")).align(withOwnPeakSets()),
                RealData.path("pbmc-multiome/truth.tsv"));

        Measured.report("own peak sets: " + scores);
        assertThat(scores.foscttm()).isLessThanOrEqualTo(0.05);
        assertThat(scores.accuracy()).isGreaterThanOrEqualTo(0.87);
    }

    @Test
    void correctsThreeStudiesWithDifferentGeneLists() {
        List<String> studies = List.of("pbmc-bremsc", "pbmc-multiome", "pbmc-teaseq");
        List<Sample> samples = new ArrayList<>(List.of(RealData.sample("atac", "pbmc-multiome/atac.h5ad")));
        for (String study : studies) {
            Sample rna = RealData.sample("rna", study + "/rna.h5ad");
            samples.add(Samples.select(rna, study, Indices.all(rna.cells().size())));
        }

        List<PlacedCells> placed =
                new Aligner(RealData.withGenome("hg38")).align(samples).modalities();

        Scores.Known atac = Samples.known(placed.get(1), RealData.path("pbmc-multiome/truth.tsv"), Samples::coarse);
        List<CellId> ids = placed.get(0).ids();
        Map<String, List<String>> labels = studies.stream()
                .collect(Collectors.toMap(
                        study -> study,
                        study -> Samples.known(placed.get(0), RealData.path(study + "/truth.tsv"), Samples::coarse)
                                .labels()));
        IntFunction<String> label = cell -> labels.get(ids.get(cell).sample()).get(cell);
        Map<String, Double> accuracies = new TreeMap<>();
        for (String voters : List.of("pbmc", "pbmc-bremsc", "pbmc-multiome", "pbmc-teaseq")) {
            int[] cells = Indices.where(
                    ids.size(),
                    cell -> ids.get(cell).sample().startsWith(voters)
                            && !label.apply(cell).isEmpty());
            Scores.Known rna = new Scores.Known(
                    placed.get(0).embedding().select(cells),
                    Arrays.stream(cells).mapToObj(label).toList(),
                    Collections.nCopies(cells.length, ""));
            accuracies.put(voters, Scores.of(rna, atac).accuracy());
        }
        Measured.report("three studies: " + accuracies);
        assertThat(accuracies.get("pbmc")).isGreaterThanOrEqualTo(0.95);
        assertThat(accuracies.values()).allMatch(accuracy -> accuracy >= 0.90);
    }

    @ParameterizedTest
    @ValueSource(strings = {"B", "NK", "CD8 T"})
    void keepsAPopulationThatOneOfThreeMixedSamplesHas(String only) {
        Sample rna = RealData.sample("rna", "pbmc-multiome/rna.h5ad");
        IntUnaryOperator sampleOf =
                cell -> Samples.coarse(rna.columns().get("cell_type").get(cell)).equals(only) ? 0 : cell % 3;
        List<Sample> samples = new ArrayList<>(List.of(RealData.sample("atac", "pbmc-multiome/atac.h5ad")));
        IntStream.range(0, 3)
                .forEach(part -> samples.add(Samples.select(
                        rna, "part" + part, Indices.where(2000, cell -> sampleOf.applyAsInt(cell) == part))));

        Scores scores = Samples.score(
                new Aligner(RealData.withGenome("hg38")).align(samples), RealData.path("pbmc-multiome/truth.tsv"));

        Aligner aligner = new Aligner(RealData.withGenome("hg38"));
        assertThat(aligner.isNovel(
                        aligner.fit(List.of(samples.get(0), samples.get(2), samples.get(3))), List.of(samples.get(1))))
                .isTrue();
        Measured.report("mixed " + only + ": " + scores);
        assertThat(scores.foscttm()).isLessThanOrEqualTo(0.05);
        assertThat(scores.accuracy()).isGreaterThanOrEqualTo(0.87);
    }

    @ParameterizedTest
    @ValueSource(strings = {"B", "NK", "myeloid", "CD8 T"})
    void keepsAPopulationThatOneSortedSampleHas(String sorted) {
        Sample rna = RealData.sample("rna", "pbmc-multiome/rna.h5ad");
        IntPredicate isSorted =
                cell -> Samples.coarse(rna.columns().get("cell_type").get(cell)).equals(sorted);
        List<Sample> rest = List.of(
                Samples.select(rna, "rest", Indices.where(2000, isSorted.negate())),
                RealData.sample("atac", "pbmc-multiome/atac.h5ad"));
        Sample late = Samples.select(rna, "sorted", Indices.where(2000, isSorted));
        Aligner aligner = new Aligner(RealData.withGenome("hg38"));

        Scores scores = Samples.score(
                aligner.align(Stream.concat(rest.stream(), Stream.of(late)).toList()),
                RealData.path("pbmc-multiome/truth.tsv"));

        Measured.report("sorted " + sorted + ": " + scores);
        assertThat(aligner.isNovel(aligner.fit(rest), List.of(late))).isTrue();
        assertThat(scores.foscttm()).isLessThanOrEqualTo(0.05);
        assertThat(scores.accuracy()).isGreaterThanOrEqualTo(0.87);
    }
}
