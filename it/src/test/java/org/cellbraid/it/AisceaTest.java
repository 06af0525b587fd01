package org.cellbraid.it;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import org.cellbraid.formats.simulated.SimulationFiles;
import org.cellbraid.solvers.evaluate.Scores;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.method.Status;
import org.cellbraid.solvers.method.Verdict;
import org.cellbraid.solvers.pipeline.Aligner;
import org.cellbraid.solvers.pipeline.Alignment;
import org.cellbraid.solvers.pipeline.Methods;
import org.cellbraid.solvers.pipeline.Model;
import org.cellbraid.solvers.place.PlacedCells;
import org.cellbraid.solvers.simulate.Simulation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --method aiscea}, as a library and through the service's workers. */
class AisceaTest {
    @TempDir
    Path folder;

    private static Alignment align(Sample rna) {
        return new Aligner(RealData.withGenome("hg38").with(Methods.METHOD, "aiscea"))
                .align(List.of(rna, Outcomes.blood("atac", "", 0)));
    }

    @Test
    void alignsBloodCellsBetterThanShuffledPartnersDo() {
        Alignment alignment = align(Outcomes.blood("rna", "", 0));

        Scores scores = Samples.score(alignment, Outcomes.truth());
        assertThat(scores.foscttm()).isLessThanOrEqualTo(0.10);
        assertThat(scores.accuracy()).isGreaterThanOrEqualTo(0.75);
        assertThat(Outcomes.unmatched(alignment, Outcomes.truth()).others()).isLessThanOrEqualTo(0.15);

        PlacedCells atac = alignment.modalities().get(1);
        Dense places = atac.embedding().copy();
        SplittableRandom random = new SplittableRandom(0);
        for (int[] cluster : Indices.groups(atac.clusters())) {
            int[] order = Indices.shuffled(cluster.length, random);
            for (int i = 0; i < cluster.length && atac.statuses()[cluster[0]] == Status.MATCHED; i++) {
                atac.embedding().copyRow(cluster[i], places, cluster[order[i]]);
            }
        }
        Scores shuffled = Samples.score(alignment, Outcomes.truth());

        assertThat(scores.foscttm()).isLessThan(0.85 * requireNonNull(shuffled.foscttm()));
    }

    @Test
    void keepsNoPairWhenGeneNamesAreShuffled() {
        Sample rna = Outcomes.blood("rna", "", 0);
        List<String> names = new ArrayList<>(rna.features());
        Collections.shuffle(names, new Random(1));
        Sample unrelated = Samples.withFeatures(rna, names, (SparseRows) rna.matrix());

        Model model = align(unrelated).model();

        assertThat(model.verdict()).isEqualTo(Verdict.UNSUPPORTED);
        assertThat(model.findings().clusterPairs())
                .noneMatch(pair -> pair.test() != null && pair.test().kept());
    }

    @Test
    void theServiceWritesWhatAlignDoes() throws IOException {
        Path data = folder.resolve("data");
        SimulationFiles.write(new Simulation.Design(800, 1, 0.4, 2000, 0, 0), data);
        List<String> settings = List.of(
                "--method",
                "aiscea",
                "--resolutions",
                "4",
                "--annotation",
                data.resolve("genes.gtf.gz").toString());
        Path direct = folder.resolve("direct");
        Path served = folder.resolve("served");
        Cli.run(
                        "align",
                        "rna:a=" + data.resolve("rna-1.h5ad"),
                        "atac:a=" + data.resolve("atac-1.h5ad"),
                        settings,
                        "--no-report",
                        "--out",
                        direct)
                .expect(0);

        try (RunningService service = new RunningService(folder)) {
            Cli.run(
                            "submit",
                            "--kafka",
                            service.kafka(),
                            "--project",
                            "tissue",
                            "--sample",
                            "a",
                            "rna=" + data.resolve("rna-1.h5ad"),
                            "atac=" + data.resolve("atac-1.h5ad"),
                            settings,
                            "--wait")
                    .expect(0);
            service.export("tissue", served, "--settled").expect(0);
        }

        assertThat(served.resolve("clusters.tsv")).hasSameTextualContentAs(direct.resolve("clusters.tsv"));
        assertThat(Tables.rows(served.resolve("clusters.tsv")))
                .filteredOn(row -> "true".equals(row.get("kept")))
                .hasSizeGreaterThan(5)
                .allSatisfy(row -> assertThat(row.get("top_genes")).isNotEmpty());
        JsonNode scores = Cli.run("evaluate", served, "--truth", data.resolve("truth.tsv"))
                .expect(0)
                .json()
                .get("atac");
        assertThat(scores.get("accuracy").asDouble()).isGreaterThan(0.9);
        assertThat(scores.get("overlap").asDouble()).isGreaterThan(0.9);
        assertThat(scores.get("silhouette").asDouble()).isGreaterThan(0.3);
        assertThat(scores.get("coverage").asDouble()).isGreaterThan(0.8);
    }
}
