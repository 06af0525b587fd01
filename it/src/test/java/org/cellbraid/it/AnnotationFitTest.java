package org.cellbraid.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.intake.FeatureKind;
import org.cellbraid.solvers.intake.Intake;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Public samples against right and wrong annotations. */
class AnnotationFitTest {
    @TempDir
    Path work;

    @ParameterizedTest
    @CsvSource({"hg19, is of another genome build", "mm10, mm10.gtf.gz is of another species", ", give --annotation"})
    void bloodCellsAreRefusedWithoutTheirOwnAnnotation(String build, String message) {
        List<Object> annotation =
                build == null ? List.of() : List.of("--annotation", RealData.path("annotation/" + build + ".gtf.gz"));

        Cli.Run run = Cli.run(
                "align",
                RealData.path("pbmc-multiome/rna.h5ad"),
                RealData.path("pbmc-multiome/atac.h5ad"),
                annotation,
                "--out",
                work.resolve("result"));

        assertThat(run.expect(2).err()).contains(message).doesNotContain("\tat ");
        assertThat(work).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({"pbmc-multiome, hg38, hg19", "snare-cortex, mm10, hg38"})
    void aPartOfThePeaksTellsTheGenomeToo(String set, String right, String wrong) {
        Sample atac = RealData.sample("atac", set + "/atac.h5ad");
        Settings own = RealData.withGenome(right);
        for (int peaks : new int[] {100, 300, 1000, 3000}) {
            int[] chosen = Indices.draw(atac.features().size(), peaks, peaks);
            Sample part = Samples.withFeatures(
                    atac,
                    Arrays.stream(chosen).mapToObj(atac.features()::get).toList(),
                    ((SparseRows) atac.matrix())
                            .mapColumns(Indices.placesOf(chosen, atac.features().size()), peaks));
            assertThat(Intake.check(part, own).kind()).isEqualTo(FeatureKind.PEAKS);
        }
        assertThatThrownBy(() -> Intake.check(atac, RealData.withGenome(wrong))).isInstanceOf(BadInputException.class);
    }

    @Test
    void inspectSaysWhatAMultiomeFileHolds() {
        Cli.Run run = Cli.run("inspect", RealData.path("formats/muon/test_rna_atac.h5mu"), "--json")
                .expect(0);

        assertThat(run.json().findValuesAsText("name")).containsExactly("atac", "rna");
        assertThat(run.json().findValuesAsText("nonzeros")).containsExactly("15416", "14512");
        assertThat(run.err()).isEmpty();
    }
}
