package org.cellbraid.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.cellbraid.solvers.evaluate.Scores;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.method.Verdict;
import org.cellbraid.solvers.pipeline.Aligner;
import org.cellbraid.solvers.pipeline.Alignment;
import org.cellbraid.solvers.pipeline.Model;
import org.cellbraid.solvers.place.PlacedCells;
import org.junit.jupiter.api.Test;

/** The default method on public RNA and ATAC data. */
class LinkedRealDataTest {
    @Test
    void alignsBloodCells() {
        Scores scores = Samples.score(
                align("pbmc-multiome", "pbmc-multiome", "hg38"), RealData.path("pbmc-multiome/truth.tsv"));

        assertThat(scores.cells()).isEqualTo(2000);
        assertThat(scores.foscttm()).isLessThanOrEqualTo(0.038);
        assertThat(scores.accuracy()).isGreaterThanOrEqualTo(0.90);
    }

    @Test
    void alignsShallowCortexCells() {
        Scores scores =
                Samples.score(align("snare-cortex", "snare-cortex", "mm10"), RealData.path("snare-cortex/truth.tsv"));

        assertThat(scores.cells()).isEqualTo(10309);
        assertThat(scores.foscttm()).isLessThanOrEqualTo(0.115);
        assertThat(scores.accuracy()).isGreaterThanOrEqualTo(0.62);
    }

    @Test
    void alignsCellsOfTwoStudies() {
        List<PlacedCells> placed = align("pbmc-teaseq", "pbmc-multiome", "hg38").modalities();

        Scores scores = Scores.of(
                Samples.known(placed.get(0), RealData.path("pbmc-teaseq/truth.tsv"), Samples::coarse),
                Samples.known(placed.get(1), RealData.path("pbmc-multiome/truth.tsv"), Samples::coarse));

        assertThat(scores.accuracy()).isGreaterThanOrEqualTo(0.85);
    }

    @Test
    void findsNoEvidenceWhenGeneNamesAreShuffled() {
        Sample rna = RealData.sample("rna", "pbmc-multiome/rna.h5ad");
        List<String> names = new ArrayList<>(rna.features());
        Collections.shuffle(names, new Random(1));

        Model model = new Aligner(RealData.withGenome("hg38"))
                .fit(List.of(
                        Samples.withFeatures(rna, names, (SparseRows) rna.matrix()),
                        RealData.sample("atac", "pbmc-multiome/atac.h5ad")));

        assertThat(model.verdict()).isEqualTo(Verdict.UNSUPPORTED);
    }

    private static Alignment align(String rna, String atac, String genome) {
        Alignment alignment = new Aligner(RealData.withGenome(genome))
                .align(List.of(
                        RealData.sample("rna", rna + "/rna.h5ad"), RealData.sample("atac", atac + "/atac.h5ad")));
        assertThat(alignment.model().verdict()).isEqualTo(Verdict.ALIGNED);
        return alignment;
    }
}
