package org.cellbraid.it.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.cellbraid.it.Cli;
import org.cellbraid.it.Samples;
import org.cellbraid.it.Tables;
import org.cellbraid.solvers.geometry.Hints;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.method.Status;
import org.cellbraid.solvers.method.Verdict;
import org.cellbraid.solvers.pipeline.Aligner;
import org.cellbraid.solvers.pipeline.Alignment;
import org.cellbraid.solvers.pipeline.Methods;
import org.cellbraid.solvers.pipeline.Model;
import org.cellbraid.solvers.place.PlacedCells;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The default method on modalities that share no features. */
class GeometryTest {
    private static Alignment align(Settings settings, Sample... samples) {
        return new Aligner(settings).align(List.of(samples));
    }

    @Property(tries = 6, seed = "1")
    void recoversAShuffledAndRotatedCopy(
            @ForAll @IntRange(max = 999) int seed, @ForAll @IntRange(min = 3, max = 30) int columns) {
        Clouds.Tissue tissue = Clouds.lineage(400, seed);

        Alignment alignment =
                align(Settings.DEFAULTS, tissue.seenBy("a", 3, seed), tissue.seenBy("b", columns, seed + 7));

        assertThat(alignment.model().verdict()).isEqualTo(Verdict.ALIGNED);
        assertThat(Clouds.score(alignment, 1).foscttm()).isLessThan(0.04);
    }

    @Property(tries = 12, seed = "1")
    void noiseIsUnsupported(
            @ForAll @IntRange(min = 30, max = 400) int cells,
            @ForAll @IntRange(min = 2, max = 40) int columns,
            @ForAll boolean scot) {
        Model model = new Aligner(Settings.DEFAULTS.with(Methods.METHOD, scot ? "scot" : "auto"))
                .fit(List.of(Clouds.lineage(200, cells).seenBy("a", 12, 1), Clouds.noise("b", cells, columns, cells)));

        assertThat(model.verdict()).isEqualTo(Verdict.UNSUPPORTED);
    }

    @Test
    void aMirrorImageIsAmbiguousUntilHintsOrPairsSettleIt() {
        Clouds.Tissue tissue = Clouds.types(1, 200, 200);
        Sample a = tissue.seenBy("a", 10, 1);
        Sample b = tissue.seenBy("b", 12, 2);

        Alignment blind = align(Settings.DEFAULTS, a, b);

        assertThat(blind.model().verdict()).isEqualTo(Verdict.AMBIGUOUS);
        assertThat(blind.modalities().get(1).statuses()).containsOnly(Status.AMBIGUOUS);
        assertThat(blind.model().findings().readings())
                .hasSizeGreaterThan(1)
                .allMatch(reading -> !reading.correspondences().isEmpty());
        for (Settings settings : List.of(
                Clouds.withHints(Settings.DEFAULTS, List.of(a, b), (modality, cell) -> Clouds.labelOf(cell)),
                Settings.DEFAULTS.with(Hints.PAIRED, "s"))) {
            Alignment settled = align(settings, a, b);
            assertThat(settled.model().verdict()).isEqualTo(Verdict.ALIGNED);
            assertThat(Clouds.score(settled, 1).accuracy()).isEqualTo(1);
        }
    }

    @Test
    void saysWhichHintsItCannotUse() {
        Clouds.Tissue tissue = Clouds.lineage(100, 1);
        Sample a = tissue.seenBy("a", 10, 1);
        Sample b = tissue.seenBy("b", 12, 2);

        assertThat(align(Clouds.withHints(Settings.DEFAULTS, List.of(a), (modality, cell) -> "day 3"), a, b)
                        .model()
                        .findings()
                        .warnings())
                .anyMatch(warning -> warning.endsWith("ignored: day 3"));
        assertThatThrownBy(() -> align(Settings.DEFAULTS.with(Hints.PAIRED, "t"), a, b))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("a:s, b:s");
    }

    @Test
    void aPopulationWithNoCounterpartIsUnmatched() {
        Alignment alignment = align(
                Settings.DEFAULTS,
                Clouds.types(1, 260, 160, 90, 130).seenBy("a", 10, 1),
                Clouds.types(2, 260, 160, 90).seenBy("b", 12, 2));

        PlacedCells cells = alignment.modalities().get(0);
        assertThat(alignment.model().verdict()).isEqualTo(Verdict.ALIGNED);
        assertThat(Arrays.stream(cells.withStatus(Status.UNMATCHED))
                        .mapToObj(cell -> cells.ids().get(cell).barcode()))
                .hasSize(130)
                .allMatch(cell -> cell.startsWith("type3"));
        assertThat(Clouds.score(alignment, 1).accuracy()).isEqualTo(1);
    }

    @Test
    void aRarerPopulationIsNotUnmatched() {
        List<Sample> samples = List.of(
                Clouds.types(1, 300, 180, 200).seenBy("a", 10, 1),
                Clouds.types(2, 300, 180, 50).seenBy("b", 12, 2));

        for (Settings settings : List.of(
                Settings.DEFAULTS,
                Clouds.withHints(Settings.DEFAULTS, samples, (modality, cell) -> Clouds.labelOf(cell)))) {
            Alignment alignment = new Aligner(settings).align(samples);
            assertThat(alignment.modalities()).allMatch(cells -> cells.withStatus(Status.UNMATCHED).length == 0);
            assertThat(alignment.model().verdict() == Verdict.AMBIGUOUS
                            || Clouds.score(alignment, 1).accuracy() > 0.99)
                    .isTrue();
        }
    }

    @Test
    void identicalCellsAreUnsupported() {
        Sample noise = Clouds.noise("b", 40, 10, 1);
        Sample same =
                Samples.withFeatures(noise, noise.features(), noise.matrix().select(new int[40]));

        assertThat(align(Settings.DEFAULTS, Clouds.lineage(20, 1).seenBy("a", 10, 1), same)
                        .model()
                        .verdict())
                .isEqualTo(Verdict.UNSUPPORTED);
    }

    @Test
    void alignsAHundredThousandCellsASideInASmallHeap(@TempDir Path folder) throws IOException {
        Clouds.Tissue tissue = Clouds.lineage(100_000, 1);
        Path out = folder.resolve("result");
        ProcessBuilder command = Cli.command(
                "align",
                "a=" + Clouds.save(tissue.seenBy("a", 10, 1), folder),
                "b=" + Clouds.save(tissue.seenBy("b", 12, 2), folder),
                "--out",
                out,
                "--no-report");
        command.environment().put("CELLBRAID_JAVA_OPTS", "-Xmx2g");

        Cli.run(command).expect(0);

        List<Map<String, String>> matches = Tables.rows(out.resolve("cells.tsv"));
        assertThat(matches).hasSize(200_000).allMatch(row -> row.get("status").equals("matched"));
        assertThat(Tables.summary(out).get("algorithm").asText()).isEqualTo("geometry");
    }
}
