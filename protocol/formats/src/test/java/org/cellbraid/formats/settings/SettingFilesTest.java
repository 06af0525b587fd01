package org.cellbraid.formats.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.cellbraid.solvers.genome.Annotation;
import org.cellbraid.solvers.genome.Gene;
import org.cellbraid.solvers.genome.Interval;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.CellId;
import org.cellbraid.solvers.input.CellTable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingFilesTest {
    @TempDir
    Path folder;

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("file.txt"), text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "##gtf\nchr1\tH\tgene\t11\t90\t.\t-\t.\tgene_id \"ENSG00000000001.4\"; gene_name \"CD4\";\nchr1\tH\texon\t5\t20\t.\t-\t.\tgene_id \"x\";\n",
                "1\te\tgene\t11\t90\t.\t-\t.\tID=gene:ENSG00000000001;Name=CD4\r\n##FASTA\n>1\nACGT\n",
                "NC_000001.11\tR\tregion\t1\t999\t.\t+\t.\tID=NC_000001.11\nNC_000001.11\tR\tgene\t11\t90\t.\t-\t.\tID=gene-CD4;gene=CD4\n",
                "chr1\tr\texon\t70\t90\t.\t-\t.\tgene_id \"CD4\"; transcript_id \"a\";\nchr1\tr\texon\t11\t20\t.\t-\t.\tgene_id \"CD4\";\n",
                "\uFEFFtrack name=genes\nchr1\t10\t90\tCD4\t0\t-"
            })
    void everyKindOfAnnotationGivesTheGene(String text) throws IOException {
        Annotation annotation = AnnotationReader.read(file(text));

        assertThat(annotation.genes()).hasSize(1);
        assertThat(annotation.find("cd4").map(Gene::body)).contains(new Interval("1", 11, 90));
        assertThat(annotation.find("GRCh38_CD4").map(Gene::reverseStrand)).contains(true);
    }

    @Test
    void aTableOfLabelsMayNameCellsAsAResultDoes() throws IOException {
        Path labels = file("modality,sample,cell,label\nrna,'+Dox,A,B cell\nrna,'t Hart,A,NK\n");

        assertThat(CellTableReader.read(labels, "label").byModality().get("rna"))
                .isEqualTo(Map.of(new CellId("+Dox", "A"), "B cell", new CellId("'t Hart", "A"), "NK"));
    }

    @Test
    void aModalityThatIsNamedOnlyOnItsFirstRowIsRefused() throws IOException {
        Path labels = file("modality,cell,label\nrna,A,B cell\n,B,NK\n");

        assertThatThrownBy(() -> CellTableReader.read(labels, "label"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("line 3", "no modality");
    }

    @Test
    void aBadAnnotationIsRefusedWithItsLine() throws IOException {
        Path peaks = file("# peaks\nchr1\t10\t90\n");

        assertThatThrownBy(() -> AnnotationReader.read(peaks))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("line 2", "file of peaks");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Labels, March;;\r\nModality;Cell;Label\r\nRNA;A;T, naive\r\nrna;B;\r\n",
                "\"modality\"\t\"cell\"\t\"label\"\n\"1\"\t\"rna\"\t\"A\"\t\"T, naive\"\n\"2\"\t\"rna\"\t\"B\"\tNA\n",
                ",label,cell,modality\n0,\"T, naive\",A,rna\n1,,B,rna\n"
            })
    void labelsAsUsersSaveThemAreTheCleanOnes(String text) throws IOException {
        CellTable labels = CellTableReader.read(file(text), "label");

        assertThat(Stream.of("A", "B").map(cell -> labels.lookUp("rna", new CellId("s", cell))))
                .containsExactly("T, naive", "");
    }
}
