package org.cellbraid.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.cellbraid.solvers.markers.Markers;
import org.cellbraid.solvers.markers.Wilcoxon;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.SparseRows;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scanpy's Wilcoxon test is the oracle of ours. */
@Tag("external")
class ScanpyMarkersTest {
    private static final int CELLS = 300;
    private static final int GENES = 80;
    private static final int CLUSTERS = 4;
    private static final String SCRIPT = """
            import sys, anndata, numpy, pandas, scanpy
            values = numpy.loadtxt(sys.argv[1])
            clusters = pandas.Categorical((numpy.arange(len(values)) % int(sys.argv[2])).astype(str))
            data = anndata.AnnData(values)
            data.obs["cluster"] = clusters
            scanpy.tl.rank_genes_groups(data, "cluster", method="wilcoxon", tie_correct=True)
            scanpy.get.rank_genes_groups_df(data, None).to_csv(sys.argv[3], sep="\\t", index=False)
            """;

    @TempDir
    Path folder;

    @Test
    void markersAgreeWithScanpy() throws IOException {
        Dense values = Dense.gaussian(CELLS, GENES, 1);
        Dense effects = Dense.gaussian(CLUSTERS, GENES, 2);
        int[] clusters = IntStream.range(0, CELLS).map(cell -> cell % CLUSTERS).toArray();
        StringBuilder text = new StringBuilder();
        for (int cell = 0; cell < CELLS; cell++) {
            for (int gene = 0; gene < GENES; gene++) {
                // Halves tie often. Most genes are sparse; every tenth may be negative, as a log-ratio is.
                float value = Math.round(2 * values.get(cell, gene) + effects.get(clusters[cell], gene)) / 2f;
                values.set(cell, gene, gene % 10 == 0 ? value + 2 : Math.max(0, value));
                text.append(values.get(cell, gene)).append(gene + 1 < GENES ? ' ' : '\n');
            }
        }
        Path expected = folder.resolve("markers.tsv");
        String python = System.getenv().getOrDefault("CELLBRAID_PYTHON", "python3");
        Path input = Files.writeString(folder.resolve("values.txt"), text);
        Cli.run(new ProcessBuilder(
                        python, "-c", SCRIPT, input.toString(), Integer.toString(CLUSTERS), expected.toString()))
                .expect(0);

        Wilcoxon.Statistics statistics = new Wilcoxon(SparseRows.of(values)).test(clusters, CLUSTERS);
        Markers markers = Markers.of(statistics, 0.01);

        assertThat(Tables.rows(expected)).hasSize(CLUSTERS * GENES).allSatisfy(row -> {
            int cluster = Integer.parseInt(row.get("group"));
            int gene = Integer.parseInt(row.get("names"));
            float z = Float.parseFloat(row.get("scores"));
            double p = Double.parseDouble(row.get("pvals_adj"));
            assertThat(statistics.z().get(cluster, gene)).isCloseTo(z, within(1e-4f));
            assertThat(statistics.adjustedP(cluster)[gene]).isCloseTo(p, within(1e-3 * p));
            assertThat(statistics.log2FoldChanges().get(cluster, gene))
                    .isCloseTo(Float.parseFloat(row.get("logfoldchanges")), within(1e-3f));
            assertThat(Arrays.stream(markers.features()[cluster]).anyMatch(marker -> marker == gene))
                    .isEqualTo(p <= 0.01 && z > 0);
        });
    }
}
