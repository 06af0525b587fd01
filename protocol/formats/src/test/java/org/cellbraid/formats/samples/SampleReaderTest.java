package org.cellbraid.formats.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.Sample;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SampleReaderTest {
    @TempDir
    Path folder;

    private List<Sample> read(Path path) throws IOException {
        return SampleReader.read(
                new Input("", "s", path), path.toString(), Map.of(), modality -> folder.resolve(modality + ".stored"));
    }

    @Test
    void aMultiomeFolderGivesBothModalities() throws IOException {
        Path matrix = Files.createDirectory(folder.resolve("matrix"));
        Files.writeString(matrix.resolve("barcodes.tsv"), "A\nB\n");
        Files.writeString(
                matrix.resolve("features.tsv"),
                "E1\tCD4\tGene Expression\nchr1:1-9\tchr1:1-9\tPeaks\nE2\tCD8A\tGene Expression\n");
        Files.writeString(
                matrix.resolve("matrix.mtx"),
                "%%MatrixMarket matrix coordinate integer general\n%\n3 2 3\n3 2 5\n2 1 1\n1 1 2\n");

        List<Sample> samples = read(matrix);

        assertThat(samples).extracting(Sample::modality).containsExactly("rna", "atac");
        assertThat(samples.get(0).features()).containsExactly("CD4", "CD8A");
        assertThat(samples.get(0).matrix().read(0, 2).toDense().values()).containsExactly(2, 0, 0, 5);
    }

    @Test
    void commasAndTabsGiveTheSameSample() throws IOException {
        Sample tabs = read(Files.writeString(folder.resolve("a.tsv"), "cell\tCD4\tCD8A\nA\t1\t0\nB\t2.5\t3\n"))
                .get(0);
        Sample commas = read(Files.writeString(
                        folder.resolve("a.csv"), "\uFEFF\"\",CD4,CD8A\r\nA,1,0\r\n\r\nB,2.5,3\r\n"))
                .get(0);

        assertThat(commas.checksum()).isEqualTo(tabs.checksum());
        assertThat(commas.matrix().read(0, 2).toDense().values()).containsExactly(1, 0, 2.5f, 3);
    }

    @Test
    void aBadValueIsNamedWithItsPlace() throws IOException {
        Path file = Files.writeString(folder.resolve("a.tsv"), "cell\tCD4\nA\t1\nB\tmany\n");

        assertThatThrownBy(() -> read(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("a.tsv", "line 3", "many");
    }

    @Test
    void inputsAreNamedByTheShortestEndThatTellsThemApart() {
        List<Input> inputs = Stream.of("rna=x/a/outs", "rna=x/b/outs", "atac=x/c.h5ad", "atac:mine=x/d.h5ad")
                .map(Input::parse)
                .toList();

        assertThat(Input.named(inputs)).extracting(Input::sample).containsExactly("a/outs", "b/outs", "c.h5ad", "mine");
    }
}
