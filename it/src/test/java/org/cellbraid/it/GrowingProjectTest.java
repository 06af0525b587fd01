package org.cellbraid.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cellbraid.solvers.epochs.Change;
import org.cellbraid.solvers.input.CellId;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.method.Status;
import org.cellbraid.solvers.pipeline.Aligner;
import org.cellbraid.solvers.pipeline.Model;
import org.cellbraid.solvers.pipeline.Succession;
import org.cellbraid.solvers.place.PlacedCells;
import org.cellbraid.solvers.simulate.Simulation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Place, re-align and settle on the library, in the order in which the service takes them. */
class GrowingProjectTest {
    private static final String RARE = "type J";

    /** A project that takes one arrival at a time, and fits cold when it has doubled or something is new. */
    private static final class Growing {
        final Aligner aligner;
        final List<Sample> samples = new ArrayList<>();
        Model model;
        int settledCells;

        Growing(Settings settings, List<Sample> first) {
            aligner = new Aligner(settings);
            samples.addAll(first);
            model = aligner.fit(samples);
            settledCells = cells();
        }

        int cells() {
            return samples.stream().mapToInt(sample -> sample.cells().size()).sum();
        }

        Change add(List<Sample> arrival, boolean settle) {
            samples.addAll(arrival);
            boolean cold = settle || cells() >= 2 * settledCells || aligner.isNovel(model, arrival);
            settledCells = cold ? cells() : settledCells;
            Succession next = Succession.of(
                    model,
                    cold
                            ? aligner.fit(samples, Optional.of(model))
                            : aligner.refit(model, arrival).orElseThrow());
            model = next.model();
            return next.change();
        }

        /** Each cell's cluster, by modality and cell. */
        Map<List<Object>, Integer> clusters() {
            Map<List<Object>, Integer> clusters = new HashMap<>();
            for (PlacedCells cells : aligner.place(model, samples)) {
                List<CellId> ids = cells.ids();
                IntStream.range(0, cells.size())
                        .forEach(
                                cell -> clusters.put(List.of(cells.modality(), ids.get(cell)), cells.clusters()[cell]));
            }
            return clusters;
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"warm", "settled"})
    void cellsKeepTheirClusterAndTheirPlaceOverTwentyArrivals(String epochs) {
        Simulation simulation = new Simulation(new Simulation.Design(22 * 200, 22, 0.15, 2000, 0, 3));
        IntFunction<List<Sample>> arrival = number ->
                List.of(simulation.rna(number).sample(), simulation.atac(number).sample());
        Growing project = new Growing(
                Settings.DEFAULTS.with(simulation.annotation()),
                Stream.of(1, 2)
                        .flatMap(number -> arrival.apply(number).stream())
                        .toList());

        List<Double> kept = new ArrayList<>();
        List<Double> moved = new ArrayList<>();
        Map<List<Object>, Integer> before = project.clusters();
        for (int number = 3; number <= 22; number++) {
            moved.add(
                    project.add(arrival.apply(number), epochs.equals("settled")).movement());
            Map<List<Object>, Integer> after = project.clusters();
            kept.add(before.entrySet().stream()
                            .filter(cell -> cell.getValue().equals(after.get(cell.getKey())))
                            .count()
                    / (double) before.size());
            before = after;
        }

        Measured.report(epochs + " epochs: kept " + rounded(kept) + ", moved " + rounded(moved));
        assertThat(kept).allMatch(share -> share >= 0.95);
        assertThat(moved).allMatch(movement -> movement < 0.5);
    }

    @Test
    void bloodCellsKeepTheirClusterOverTwentyArrivals() {
        List<Sample> rna = Samples.split(RealData.sample("rna", "pbmc-multiome/rna.h5ad"), 12);
        List<Sample> atac = Samples.split(RealData.sample("atac", "pbmc-multiome/atac.h5ad"), 12);
        Growing project =
                new Growing(RealData.withGenome("hg38"), List.of(rna.get(0), rna.get(1), atac.get(0), atac.get(1)));

        List<Double> kept = IntStream.range(4, 24)
                .mapToObj(arrival -> project.add(List.of((arrival % 2 == 0 ? rna : atac).get(arrival / 2)), false)
                        .keptClusters())
                .toList();

        Measured.report("blood: kept " + rounded(kept)
                + Samples.score(
                        project.aligner.complete(project.model, project.aligner.place(project.model, project.samples)),
                        RealData.path("pbmc-multiome/truth.tsv")));
        assertThat(kept.stream().mapToDouble(share -> share).average().orElseThrow())
                .isGreaterThanOrEqualTo(0.95);
    }

    @Test
    void provisionalResultsAreNearlyAsGoodAsSettledOnes() {
        List<Sample> samples = RealSamplesTest.withOwnPeakSets();
        Path truth = RealData.path("pbmc-multiome/truth.tsv");
        Aligner aligner = new Aligner(RealData.withGenome("hg38"));
        Model settled = aligner.fit(samples);
        List<Double> losses = new ArrayList<>();
        for (Sample late : samples.subList(5, 10)) {
            Model early = aligner.fit(samples.stream()
                    .filter(sample -> !sample.checksum().equals(late.checksum()))
                    .toList());
            List<Sample> scored = Stream.concat(samples.subList(0, 5).stream(), Stream.of(late))
                    .toList();
            Function<Model, Double> accuracy =
                    model -> Samples.score(aligner.complete(model, aligner.place(model, scored)), truth)
                            .accuracy();
            losses.add(accuracy.apply(settled) - accuracy.apply(early));
            assertThat(aligner.isNovel(early, List.of(late))).isFalse();
        }

        Measured.report("accuracy lost on each late sample's own cells: " + rounded(losses));
        assertThat(losses).allMatch(loss -> loss <= 0.02);
    }

    @Test
    void aNewPopulationOfOnePercentIsFoundAndThenMatchedToItsCounterpart() {
        Simulation simulation = new Simulation(new Simulation.Design(6000, 6, 0.15, 3000, 0, 5));
        List<Sample> known = IntStream.rangeClosed(1, 5)
                .boxed()
                .flatMap(number -> Stream.of(simulation.rna(number), simulation.atac(number)))
                .map(GrowingProjectTest::withoutRare)
                .toList();
        Growing project = new Growing(Settings.DEFAULTS.with(simulation.annotation()), known);
        Simulation.Simulated late = simulation.rna(6);
        Set<Integer> earlier = Arrays.stream(
                        project.model.modalities().get(0).placement().fit().clusters())
                .boxed()
                .collect(Collectors.toSet());
        assertThat(project.aligner.isNovel(project.model, List.of(withoutRare(late), withoutRare(simulation.atac(6)))))
                .isFalse();

        project.add(List.of(late.sample()), false);

        PlacedCells placed =
                project.aligner.place(project.model, List.of(late.sample())).get(0);
        int[] rare =
                Indices.where(placed.size(), cell -> late.labels().get(cell).equals(RARE));
        assertThat(Arrays.stream(rare).mapToObj(cell -> placed.statuses()[cell]))
                .containsOnly(Status.UNMATCHED);
        assertThat(rare.length).isLessThan(project.cells() / 100);
        assertThat(Arrays.stream(rare)
                        .filter(cell -> !earlier.contains(placed.clusters()[cell]))
                        .count())
                .isGreaterThan(rare.length * 9L / 10);

        project.add(List.of(simulation.atac(6).sample()), false);

        Status[] statuses = project.aligner
                .place(project.model, List.of(late.sample()))
                .get(0)
                .statuses();
        assertThat(Arrays.stream(rare).mapToObj(cell -> statuses[cell])).containsOnly(Status.MATCHED);
    }

    private static Sample withoutRare(Simulation.Simulated simulated) {
        return Samples.select(
                simulated.sample(),
                simulated.sample().name(),
                Indices.where(
                        simulated.labels().size(),
                        cell -> !simulated.labels().get(cell).equals(RARE)));
    }

    private static List<Double> rounded(List<Double> values) {
        return values.stream().map(value -> Math.round(value * 1000) / 1000.0).toList();
    }
}
