package org.cellbraid.solvers.intake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cellbraid.solvers.genome.Interval;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.input.Values;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseBuilder;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.simulate.Simulation;
import org.junit.jupiter.api.Test;

class IntakeTest {
    private static final Simulation SIMULATION = new Simulation(new Simulation.Design(60, 1, 0.1, 2000, 0, 1));
    private static final Sample RNA = SIMULATION.rna(1).sample();
    private static final Sample ATAC = SIMULATION.atac(1).sample();
    private static final Settings ANNOTATED = Settings.DEFAULTS.with(SIMULATION.annotation());

    private static Sample renamed(Sample sample, IntFunction<String> name) {
        return Sample.of(
                sample.modality(),
                "other",
                sample.cells(),
                IntStream.range(0, sample.features().size()).mapToObj(name).toList(),
                (SparseRows) sample.matrix());
    }

    private static Values valuesOf(DoubleUnaryOperator change) {
        SparseRows rows = RNA.matrix().read(0, RNA.cells().size());
        IntStream.range(0, (int) rows.entries())
                .forEach(p -> rows.values()[p] = (float) change.applyAsDouble(rows.values()[p]));
        return Intake.check(Sample.of("rna", "s", RNA.cells(), RNA.features(), rows), ANNOTATED)
                .values();
    }

    /** The peaks as another build has them: every stretch of the genome has moved by its own distance. */
    private static Sample onAnotherBuild() {
        Random random = new Random(1);
        return renamed(ATAC, peak -> {
            Interval place = Interval.parse(ATAC.features().get(peak)).orElseThrow();
            int shift = random.nextInt(300_000);
            return new Interval(place.contig(), place.start() + shift, place.end() + shift).name();
        });
    }

    @Test
    void soundSamplesPassWithNoRemark() {
        assertThat(Stream.of(RNA, ATAC).map(sample -> Intake.check(sample, ANNOTATED)))
                .allMatch(checked -> checked.notes().isEmpty()
                        && checked.values() == Values.COUNTS
                        && checked.dropped().isEmpty());
    }

    @Test
    void logarithmsAndScoresAreNeverNormalisedTwice() {
        assertThat(valuesOf(Math::log1p)).isEqualTo(Values.NORMALISED);
        assertThat(valuesOf(count -> Math.log1p(count) / Math.log(2))).isEqualTo(Values.NORMALISED);
        assertThat(valuesOf(count -> count - 2)).isEqualTo(Values.NORMALISED);
        assertThat(valuesOf(count -> count > 2 ? count + 0.5 : count)).isEqualTo(Values.COUNTS);
        assertThat(valuesOf(count -> count * 123.456)).isEqualTo(Values.COUNTS);
    }

    @Test
    void peaksOfAnotherBuildAreRefused() {
        Sample moved = onAnotherBuild();

        assertThatThrownBy(() -> Intake.check(moved, ANNOTATED))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("genome build");
        CheckedSample unchecked = Intake.check(moved, ANNOTATED.with(Intake.GENOME_CHECK, "off"));
        assertThatThrownBy(() -> Intake.checkTogether(List.of(Intake.check(ATAC, ANNOTATED), unchecked)))
                .hasMessageContaining("almost no peaks in common");
    }

    @Test
    void tilesAndScaffoldsAreNoSignOfAnotherBuild() {
        Sample tiles = renamed(
                ATAC,
                tile -> tile < 600
                        ? "scaffold_" + tile + ":0-5000"
                        : "chr1:" + (5000 * tile + 1) + "-" + 5000 * (tile + 1));

        assertThat(Intake.check(tiles, ANNOTATED).notes())
                .singleElement()
                .asString()
                .matches("about [56]\\d\\d peaks lie on contigs that the annotation lacks.*");
    }

    @Test
    void genesOfAnotherSpeciesAreRefused() {
        Sample mouse = renamed(RNA, gene -> "ENSMUSG0000000" + gene);

        assertThatThrownBy(() -> Intake.check(mouse, ANNOTATED))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("almost none of its genes");
    }

    @Test
    void identifiersMeetSymbolsOnlyThroughAnAnnotation() {
        Sample byId = renamed(
                RNA,
                gene -> SIMULATION
                        .annotation()
                        .find(RNA.features().get(gene))
                        .orElseThrow()
                        .id());
        Consumer<Settings> together =
                settings -> Intake.checkTogether(List.of(Intake.check(RNA, settings), Intake.check(byId, settings)));

        together.accept(ANNOTATED);
        assertThatThrownBy(() -> together.accept(Settings.DEFAULTS))
                .hasMessageContainingAll("almost no features in common", "--annotation");
    }

    @Test
    void emptyDropletsAreDroppedWithTheirReason() {
        SparseBuilder droplets = new SparseBuilder(RNA.features().size(), 0, 0);
        for (int droplet = 0; droplet < 6000; droplet++) {
            droplets.add(droplet % 100, droplet % 2);
            droplets.endRow();
        }
        SparseRows all = SparseRows.stack(RNA.features().size(), List.of((SparseRows) RNA.matrix(), droplets.build()));
        Sample raw = Sample.of(
                "rna",
                "raw",
                IntStream.range(0, all.rows()).mapToObj(String::valueOf).toList(),
                RNA.features(),
                all);

        CheckedSample checked = Intake.check(raw, Settings.DEFAULTS);

        assertThat(checked.kept()).isEqualTo(Indices.all(60));
        assertThat(checked.dropped()).hasSize(6000).containsEntry(60, "no counts");
        assertThat(checked.dropped().get(61)).startsWith("counts of fewer than");
        assertThat(checked.notes()).singleElement().asString().contains("unfiltered");
        assertThat(Intake.check(raw, Settings.DEFAULTS.with(Intake.MIN_FEATURES, "1"))
                        .kept())
                .hasSize(3060);
    }

    @Test
    void tooFewCellsAreRefused() {
        Sample few = Sample.of(
                "rna",
                "few",
                RNA.cells().subList(0, 5),
                RNA.features(),
                RNA.matrix().read(0, 5));

        assertThatThrownBy(() -> Intake.checkEnough(List.of(Intake.check(few, ANNOTATED))))
                .hasMessageContaining("5 cells are too few");
    }
}
