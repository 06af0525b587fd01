package org.cellbraid.it.geometry;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.cellbraid.formats.settings.CellTableReader;
import org.cellbraid.it.RealData;
import org.cellbraid.it.Samples;
import org.cellbraid.solvers.evaluate.Scores;
import org.cellbraid.solvers.input.CellId;
import org.cellbraid.solvers.input.CellTable;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.method.Status;
import org.cellbraid.solvers.method.Verdict;
import org.cellbraid.solvers.pipeline.Aligner;
import org.cellbraid.solvers.pipeline.Alignment;
import org.cellbraid.solvers.pipeline.Methods;
import org.junit.jupiter.api.Test;

/** Geometry on public data, with whole populations taken out or thinned. */
class GeometryRealDataTest {
    private static final String LINES = "snare-cell-lines";

    /** The figures must hold as the alignment stands, or, if it is ambiguous, once hints are given. */
    private record Row(String set, List<Sample> samples, double foscttm, double accuracy) {
        boolean needsHints() {
            Alignment alignment = new Aligner(Settings.DEFAULTS).align(samples);
            boolean ambiguous = alignment.model().verdict() == Verdict.AMBIGUOUS;
            if (ambiguous) {
                CellTable labels = labels(set);
                alignment = new Aligner(Clouds.withHints(
                                Settings.DEFAULTS,
                                samples,
                                (modality, cell) -> labels.lookUp(modality, new CellId("", cell))))
                        .align(samples);
            }
            check(alignment);
            return ambiguous;
        }

        void check(Alignment alignment) {
            assertThat(alignment.model().verdict()).as(set).isEqualTo(Verdict.ALIGNED);
            List<Scores.Known> known = alignment.modalities().stream()
                    .map(cells -> Samples.known(cells, truth(set), label -> label))
                    .toList();
            for (Scores.Known other : known.subList(1, known.size())) {
                Scores scores = Scores.of(known.get(0), other);
                assertThat(scores.accuracy()).as(set).isGreaterThanOrEqualTo(accuracy);
                assertThat(Objects.requireNonNullElse(scores.foscttm(), 0.0))
                        .as(set)
                        .isLessThanOrEqualTo(foscttm);
            }
        }
    }

    @Test
    void meetsEveryTargetAndMostWithoutHints() {
        Sample rna = table(LINES, "rna");
        Sample atac = table(LINES, "atac");
        List<Row> rows = List.of(
                new Row(LINES, List.of(rna, atac), 0.152, 0.93),
                new Row(LINES, List.of(rna, thinned(atac, "GM12878", 0)), 1, 0.90),
                new Row(LINES, List.of(thinned(rna, "K562", 0), atac), 1, 0.93),
                new Row(LINES, List.of(thinned(rna, "BJ", 0), atac), 1, 0.80),
                new Row(LINES, List.of(thinned(rna, "H1", 3), thinned(atac, "GM12878", 2)), 1, 0.92),
                new Row("scgem", tables("scgem", "rna", "methylation"), 0.20, 0.55),
                new Row("scnmt", tables("scnmt", "rna", "accessibility", "methylation"), 1, 0.70),
                new Row("pbmc-maestro", tables("pbmc-maestro", "rna", "atac"), 1, 0.80));

        assertThat(rows.stream().filter(Row::needsHints).count()).isLessThanOrEqualTo(3);
    }

    @Test
    void aRarerLineIsNotUnmatched() {
        Alignment alignment = new Aligner(Settings.DEFAULTS)
                .align(List.of(thinned(table(LINES, "rna"), "H1", 3), thinned(table(LINES, "atac"), "GM12878", 2)));

        assertThat(alignment.modalities())
                .allMatch(cells -> cells.withStatus(Status.UNMATCHED).length <= cells.size() / 20);
    }

    @Test
    void scotTunesItself() {
        Row row = new Row(LINES, tables(LINES, "rna", "atac"), 0.16, 0.90);

        row.check(new Aligner(Settings.DEFAULTS.with(Methods.METHOD, "scot")).align(row.samples()));
    }

    @Test
    void tiesProteinsToGenes() {
        Row row = new Row(
                "pbmc-teaseq",
                List.of(
                        RealData.sample("rna", "pbmc-teaseq/rna.h5ad"),
                        RealData.sample("protein", "pbmc-teaseq/protein.h5ad")),
                0.12,
                0.75);

        assertThat(row.needsHints()).isFalse();
    }

    private static List<Sample> tables(String set, String... modalities) {
        return Arrays.stream(modalities).map(modality -> table(set, modality)).toList();
    }

    private static Sample table(String set, String modality) {
        return RealData.sample(modality, set + "/" + modality + ".tsv");
    }

    private static Sample thinned(Sample sample, String line, int quarters) {
        CellTable labels = labels(LINES);
        return Samples.select(
                sample,
                sample.name(),
                Indices.where(
                        sample.cells().size(),
                        cell -> cell % 4 < quarters
                                || !labels.lookUp(
                                                sample.modality(),
                                                new CellId("", sample.cells().get(cell)))
                                        .equals(line)));
    }

    private static CellTable labels(String set) {
        return CellTableReader.read(truth(set), "label");
    }

    private static Path truth(String set) {
        return RealData.path(set + "/truth.tsv");
    }
}
