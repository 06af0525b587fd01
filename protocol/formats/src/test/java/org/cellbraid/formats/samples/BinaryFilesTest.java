package org.cellbraid.formats.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.cellbraid.formats.anndata.AnnDataWriter;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.SparseRows;
import org.junit.jupiter.api.Test;

class BinaryFilesTest extends Reads {
    private static final Dense COUNTS = new Dense(2, 3, new float[] {1, 0, 2, 0, 5, 0});

    private Path annData() throws IOException {
        Path path = folder.resolve("a.h5ad");
        try (AnnDataWriter file = new AnnDataWriter(path)) {
            file.frame("obs", List.of("A", "Ö"), Map.of("type", List.of("T", ""), "donor", new int[] {7, 8}));
            file.frame("var", List.of("CD4", "LYZ", "NKG7"), Map.of("kind", List.of("g", "g", "g")));
            file.sparse("X", SparseRows.of(COUNTS.scaled(0.3f)));
            file.sparse("layers/counts", SparseRows.of(COUNTS));
            file.dense("obsm/X_pca", 2, List.of(AnnDataWriter.Stretch.of(new Dense(2, 2, new float[] {1, -2, 3, 4}))));
        }
        return path;
    }

    private Path npy(String header, float... values) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(10 + header.length() + Float.BYTES * values.length)
                .order(ByteOrder.LITTLE_ENDIAN);
        bytes.put("\u0093NUMPY\1\0".getBytes(StandardCharsets.ISO_8859_1)).putShort((short) header.length());
        bytes.put(header.getBytes(StandardCharsets.ISO_8859_1)).asFloatBuffer().put(values);
        return Files.write(folder.resolve("a.npy"), bytes.array());
    }

    @Test
    void countsArePreferredToANormalisedX() throws IOException {
        Sample sample = read(annData());

        assertThat(values(sample)).isEqualTo(COUNTS.values());
        assertThat(sample.cells()).containsExactly("A", "Ö");
        assertThat(sample.columns()).isEqualTo(Map.of("type", List.of("T", ""), "donor", List.of("7", "8")));
        assertThat(sample.delivered().notes()).singleElement().asString().contains("'counts' is read instead");
    }

    @Test
    void inspectionGivesTheStoredFiguresAndWhatWouldBeUsed() throws IOException {
        Inspection.Modality rna = Inspection.of(new Input("", "", annData()), Settings.DEFAULTS)
                .modalities()
                .get(0);

        assertThat(rna.sum()).isCloseTo(2.4, within(1e-6));
        assertThat(rna.use()).isEqualTo("2 cells as counts of genes, 0 dropped");
    }

    @Test
    void aLayerOrAnEmbeddingCanBeChosen() throws IOException {
        Path file = annData();

        assertThat(values(readAll("", file, Map.of("layer", "rna=X")).get(0))[0])
                .isEqualTo(0.3f);
        assertThat(values(readAll("atac", file, Map.of("obsm", "atac=X_pca")).get(0)))
                .containsExactly(1, -2, 3, 4);
        assertThatThrownBy(() -> readAll("", file, Map.of("layer", "spliced")))
                .hasMessageContaining("no matrix 'spliced', only [X, counts]");
    }

    @Test
    void anArrayIsReadInEitherOrder() throws IOException {
        assertThat(values(read(npy("{'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }\n", COUNTS.values()))))
                .isEqualTo(COUNTS.values());
        assertThat(values(read(npy(
                        "{'descr': '<f4', 'fortran_order': True, 'shape': (2, 3), }\n",
                        COUNTS.transpose().values()))))
                .isEqualTo(COUNTS.values());
    }

    @Test
    void aFileThatHoldsLessThanItClaimsIsRefused() throws IOException {
        assertRefused(npy("{'descr': '<f4', 'fortran_order': False, 'shape': (9000000, 9000), }\n", 1), "cut short");
        assertRefused(
                npy("{'descr': '<f4', 'fortran_order': False, 'shape': (90000000000, 2), }\n", 1), "the limit is");
        byte[] whole = Files.readAllBytes(annData());
        assertRefused(
                Files.write(annData(), Arrays.copyOf(whole, whole.length / 2)),
                "cut short",
                "of its " + whole.length + " bytes");
    }

    @Test
    void aSmallFileNeedsLittleMemory() throws IOException {
        assertThat(SampleReader.estimateMemory(annData())).isBetween(1L << 20, 32L << 20);
    }
}
