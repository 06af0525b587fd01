package org.cellbraid.formats.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import htsjdk.samtools.util.BlockCompressedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cellbraid.formats.store.SampleFile;
import org.cellbraid.solvers.genome.Gene;
import org.cellbraid.solvers.genome.Interval;
import org.cellbraid.solvers.input.Delivered;
import org.cellbraid.solvers.input.Sample;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeliveriesTest extends Reads {
    private Path arc() throws IOException {
        String stem = "outs/filtered_feature_bc_matrix/";
        write(stem + "barcodes.tsv.gz", "A\nB\n");
        write(stem + "features.tsv.gz", """
                E1\tCD4\tGene Expression\tchr1\t9000\t9001
                p\tchr1:100-900\tPeaks\tchr1\t100\t900
                E2\tMT-CO1\tGene Expression\tNA
                g\tguide\tCRISPR Guide Capture
                """);
        write(
                stem + "matrix.mtx.gz",
                "%%MatrixMarket matrix coordinate integer general\n%\n4 2 4\n3 2 5\n2 1 1\n1 1 2\n4 1 9\n");
        write(
                "outs/atac_peak_annotation.tsv",
                "peak\tgene\tdistance\tpeak_type\nchr1_100_900\tCD4;FAR\t0;-5000\tdistal;distal\n");
        matrixFolder("outs/raw_feature_bc_matrix/", "3 2 1\n1 1 7\n");
        return folder.resolve("outs");
    }

    @Test
    void aMultiomeDeliveryGivesBothModalitiesAndItsGenes() throws IOException {
        List<Sample> samples = SampleReader.read(new Input("", "s", arc()), "s", Map.of(), folder::resolve);

        assertThat(samples).extracting(Sample::modality).containsExactly("rna", "atac");
        assertThat(samples.get(0).features()).containsExactly("CD4", "MT-CO1");
        assertThat(values(samples.get(0))).containsExactly(2, 0, 0, 5);
        Delivered delivered = SampleFile.read(folder.resolve("atac")).delivered();
        assertThat(delivered.notes()).containsExactly("its crispr_guide_capture features are left out");
        assertThat(delivered.genes())
                .containsExactly(
                        new Gene("E1", "CD4", new Interval("1", 100, 9001), true),
                        new Gene("FAR", "FAR", new Interval("1", 5900, 5900), false));
    }

    @Test
    void theFilesOfADeliveryAreEnoughToReadItElsewhere(@TempDir Path elsewhere) throws IOException {
        Path outs = arc();
        for (String name : List.of(
                "",
                "filtered_feature_bc_matrix",
                "filtered_feature_bc_matrix/matrix.mtx.gz",
                "raw_feature_bc_matrix")) {
            Path path = outs.resolve(name);
            Delivery delivery = Delivery.of(path);
            Path root = Files.createTempDirectory(elsewhere, "copy");
            for (Path file : delivery.files()) {
                Path copy = root.resolve(delivery.root().relativize(file));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }

            assertThat(read(root.resolve(delivery.root().relativize(path))).checksum())
                    .as(name)
                    .isEqualTo(read(outs).checksum());
        }
        assertThat(read(outs.resolve("raw_feature_bc_matrix")).delivered().notes())
                .anyMatch(note -> note.contains("unfiltered"));
    }

    @Test
    void aMatrixMayBeTransposedUnsortedAndRepeated() throws IOException {
        Sample sample = read(matrixFolder("GSM1_", "2 3 5\r\n2 3 1e+00\r\n1 2 0.5\r\n\r\n1 1 0\r\n2 3 2\r\n2 1 4"));

        assertThat(values(sample)).containsExactly(0, 0.5f, 0, 4, 0, 3);
        assertThat(sample.matrix().entries()).isEqualTo(3);
    }

    @Test
    void aMatrixThatDisagreesWithItselfIsRefused() throws IOException {
        assertRefused(matrixFolder("a/", "4 2 1\n1 1 1\n"), "4 x 2", "3 features", "2 barcodes");
        assertRefused(matrixFolder("b/", "3 2 3\n1 1 1\n"), "ends after 1 of its 3 entries");
        assertRefused(matrixFolder("c/", "3 2 1\n1 1 1\n2 2 2\n"), "more than the 1 entries");
        assertRefused(matrixFolder("d/", "3 2 2\n1 1 1\n4 1 1\n"), "line 5", "outside the matrix");
        assertRefused(matrixFolder("e/", "3 2 1\n2 2 nan\n"), "cell 'B'", "NaN", "feature 'LYZ'");
        matrixFolder("f/one_", "3 2 0\n");
        assertRefused(matrixFolder("f/two_", "3 2 0\n"), "one_matrix.mtx", "two_matrix.mtx", "name the one");
    }

    @Test
    void claimsBeyondTheLimitsAreRefused() throws IOException {
        assertRefused(matrixFolder("a/", "3 2 99999999999999\n"), "non-zero values, and the limit is 10,000,000,000");
        assertRefused(matrixFolder("b/", "3 2000000000 1\n"), "barcodes, and the limit is 20,000,000");
        Path bomb = matrixFolder("c/", "");
        Files.delete(bomb.resolve("matrix.mtx"));
        write("c/matrix.mtx.gz", "%%MatrixMarket matrix coordinate real general\n3 2 1\n" + "\n".repeat(150_000_000));
        assertRefused(bomb, "when it is decompressed");
    }

    @Test
    void aDestinationThatCannotBeWrittenIsNoFaultOfTheInput() throws IOException {
        Input input = new Input("", "s", matrixFolder("a/", "3 2 1\n1 1 1\n"));
        Path full = Path.of("/dev/full");

        assertThatThrownBy(
                        () -> SampleReader.read(input, "s", Map.of(), modality -> Files.exists(full) ? full : folder))
                .isInstanceOf(IOException.class);
    }

    private Path fragments() throws IOException {
        StringBuilder text = new StringBuilder("# id=sample\nchr1\t10\t90\tEMPTY\t1\n");
        for (int i = 0; i < 120; i++) {
            text.append("chr1\t1010\t1090\tA\t3\t+\n")
                    .append("chr2\t%d\t%d\tB\t1\t-\n".formatted(5000 + 3 * i, 5100 + 3 * i));
        }
        Path file = folder.resolve("atac_fragments.tsv.gz");
        try (OutputStream out = new BlockCompressedOutputStream(file.toFile())) {
            out.write(text.toString().getBytes(StandardCharsets.UTF_8));
        }
        return file;
    }

    @Test
    void fragmentsAloneGiveCellsByAThresholdAndCalledPeaks() throws IOException {
        Sample sample = read(fragments());

        assertThat(sample.cells()).containsExactly("A", "B");
        assertThat(sample.features()).containsExactly("chr1:1000-1250", "chr2:5000-5500");
        assertThat(values(sample)).containsExactly(120, 0, 0, 120);
        assertThat(sample.delivered().notes().get(0)).contains("2 of 3 barcodes with at least 100 fragments");
        assertThat(readAll("", fragments(), Map.of("min-fragments", "1")).get(0).cells())
                .hasSize(3);
    }

    @Test
    void fragmentsTakeTheCellsAndPeaksBesideThem() throws IOException {
        write("per_barcode_metrics.csv", "barcode,is_cell\nB,1\nA,0\nEMPTY,1\n");
        write("atac_peaks.bed", "# header\nchr1\t0\t100\nchr2\t4900\t5500\n");

        Sample sample = read(fragments());

        assertThat(sample.cells()).containsExactly("B", "EMPTY");
        assertThat(values(sample)).containsExactly(0, 120, 1, 0);
    }

    @Test
    void fragmentsCutBetweenTwoBlocksAreRefused() throws IOException {
        byte[] whole = Files.readAllBytes(fragments());

        assertRefused(Files.write(fragments(), Arrays.copyOf(whole, whole.length - 28)), "cut short");
    }

    @Test
    void inputsAreNamedByTheShortestEndThatTellsThemApart() {
        List<Input> inputs = Stream.of("rna=x/a/outs", "rna=x/b/outs", "atac=x/c.h5ad", "atac:mine=x/d.h5ad")
                .map(Input::parse)
                .toList();

        assertThat(Input.named(inputs)).extracting(Input::sample).containsExactly("a/outs", "b/outs", "c.h5ad", "mine");
    }
}
