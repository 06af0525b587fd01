package org.cellbraid.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cellbraid.solvers.evaluate.Scores;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.CellId;
import org.cellbraid.solvers.input.CellTable;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.labels.LabelTransfer;
import org.cellbraid.solvers.labels.Predictions;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.method.Status;
import org.cellbraid.solvers.neighbors.NearestNeighbors;
import org.cellbraid.solvers.neighbors.Neighbors;
import org.cellbraid.solvers.pipeline.Aligner;
import org.cellbraid.solvers.pipeline.Alignment;
import org.cellbraid.solvers.place.PlacedCells;
import org.cellbraid.solvers.simulate.Simulation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The default method where the two sides do not hold the same cell types, and the labels that it transfers. */
class PrivatePopulationsTest {
    private static Alignment align(Sample rna, Sample atac) {
        return new Aligner(RealData.withGenome("hg38").with(LabelTransfer.LABELS, "cell_type"))
                .align(List.of(rna, atac));
    }

    @ParameterizedTest
    @CsvSource({
        "B cells,NK",
        "NK,B cells",
        "monocytes,''",
        "dim,''",
        "'',dim",
        "memory CD4,''",
        "'',memory CD4",
        "naive CD4,''",
        "'',naive CD4",
        "naive CD8,''",
        "'',naive CD8"
    })
    void orphansAreUnmatchedUnlabelledAndApart(String notInRna, String notInAtac) {
        Alignment alignment = align(Outcomes.blood("rna", notInRna, 0), Outcomes.blood("atac", notInAtac, 0));

        Outcomes.Unmatched unmatched = Outcomes.unmatched(alignment, Outcomes.truth());
        assertThat(unmatched.orphans()).isGreaterThanOrEqualTo(0.8);
        assertThat(unmatched.others()).isLessThanOrEqualTo(0.05);
        Scores scores = Samples.score(alignment, Outcomes.truth());
        assertThat(scores.foscttm()).isLessThanOrEqualTo(0.06);
        assertThat(scores.accuracy()).isGreaterThanOrEqualTo(0.86);
        for (int side = 0; side < 2; side++) {
            PlacedCells cells = alignment.modalities().get(side);
            int[] apart = cells.withStatus(Status.UNMATCHED);
            Neighbors nearest = NearestNeighbors.search(
                    cells.embedding(), alignment.modalities().get(1 - side).embedding(), 1);
            for (int cell : apart) {
                assertThat(alignment.predictions().get(side).labels().get(cell)).isEmpty();
                assertThat(nearest.squaredDistance(cell, 0)).isGreaterThan(1);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"monocytes,''", "'',monocytes"})
    void aTypeThatIsMerelyRarerStaysMatched(String rareInRna, String rareInAtac) {
        Alignment alignment = align(Outcomes.blood("rna", rareInRna, 10), Outcomes.blood("atac", rareInAtac, 10));

        assertThat(Outcomes.unmatched(alignment, Outcomes.truth()).others()).isLessThanOrEqualTo(0.05);
    }

    @ParameterizedTest
    @CsvSource({"pbmc-multiome,atac,hg38,0.88", "snare-cortex,atac,mm10,0.62", "pbmc-teaseq,protein,hg38,0.75"})
    void wholeSetsAreMatchedAndLabelledAsSurelyAsIsRight(String set, String modality, String genome, double accuracy) {
        Path truth = RealData.path(set + "/truth.tsv");
        Alignment alignment = new Aligner(RealData.withGenome(genome).with(LabelTransfer.LABELS, "cell_type"))
                .align(List.of(
                        RealData.sample("rna", set + "/rna.h5ad"),
                        RealData.sample(modality, set + "/" + modality + ".h5ad")));

        assertThat(Outcomes.unmatched(alignment, truth).others()).isLessThanOrEqualTo(0.03);
        List<String> labels = Samples.known(alignment.modalities().get(1), truth, label -> label)
                .labels();
        Predictions predicted = alignment.predictions().get(1);
        double right = 0;
        double[] overconfidence = new double[10];
        for (int cell = 0; cell < labels.size(); cell++) {
            double hit = labels.get(cell).equals(predicted.labels().get(cell)) ? 1 : 0;
            right += hit / labels.size();
            overconfidence[Math.min(9, (int) (10 * predicted.confidences()[cell]))] +=
                    (predicted.confidences()[cell] - hit) / labels.size();
        }
        assertThat(right).isGreaterThanOrEqualTo(accuracy);
        assertThat(Arrays.stream(overconfidence).map(Math::abs).sum())
                .as("calibration error")
                .isLessThanOrEqualTo(0.06);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3})
    void simulatedPrivateTypesAreFoundAndNoOthers(int privateTypes) {
        Simulation simulation = new Simulation(new Simulation.Design(1500, 1, 0.3, 3000, privateTypes, 0));
        List<Simulation.Simulated> sides = List.of(simulation.rna(0), simulation.atac(0));

        Alignment alignment = new Aligner(Settings.DEFAULTS.with(simulation.annotation()))
                .align(List.of(sides.get(0).sample(), sides.get(1).sample()));

        for (int side = 0; side < 2; side++) {
            List<String> own = sides.get(side).labels();
            Set<String> opposite = Set.copyOf(sides.get(1 - side).labels());
            Status[] statuses = alignment.modalities().get(side).statuses();
            assertThat(statuses).hasSameSizeAs(own);
            assertThat(Indices.where(
                                    own.size(),
                                    cell -> opposite.contains(own.get(cell)) == (statuses[cell] == Status.UNMATCHED))
                            .length)
                    .isLessThan(own.size() / 100);
        }
    }

    @Test
    void labelsThatAreNowhereAreAnError() {
        Simulation simulation = new Simulation(new Simulation.Design(300, 1, 0.3, 1000, 0, 0));
        List<Sample> samples =
                List.of(simulation.rna(0).sample(), simulation.atac(0).sample());
        Settings settings = Settings.DEFAULTS.with(simulation.annotation());
        CellTable strangers = new CellTable(Map.of("rna", Map.of(new CellId("", "nobody"), "B")));

        assertThatThrownBy(() -> new Aligner(settings.with(LabelTransfer.LABELS, "lables.tsv")).align(samples))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("'lables.tsv' is neither a file nor a column");
        assertThatThrownBy(() -> new Aligner(new Settings(
                                Map.of(), simulation.annotation(), Map.of(), strangers, CellTable.EMPTY, List.of()))
                        .align(samples))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("a label for none of the cells");
    }
}
