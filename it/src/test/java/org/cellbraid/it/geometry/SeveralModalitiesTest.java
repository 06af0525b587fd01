package org.cellbraid.it.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cellbraid.it.RunningService;
import org.cellbraid.it.Samples;
import org.cellbraid.it.Tables;
import org.cellbraid.solvers.genome.Annotation;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.CellTable;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.method.Verdict;
import org.cellbraid.solvers.pipeline.Aligner;
import org.cellbraid.solvers.pipeline.Alignment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Linked and geometry-only modalities in one embedding. */
class SeveralModalitiesTest {
    private static final int FEATURES = 40;
    private static final Clouds.Tissue TISSUE = Clouds.lineage(300, 1);

    /** Two assays of the same features under different names, which only links can tie. */
    private static final List<Sample> SAMPLES =
            List.of(TISSUE.seenBy("a", 12, 2), named("b", "left"), named("c", "right"));

    private static Sample named(String modality, String stem) {
        Sample sample = TISSUE.seenBy(modality, FEATURES, 1);
        return Samples.withFeatures(
                sample, IntStream.range(0, FEATURES).mapToObj(i -> stem + i).toList(), (SparseRows) sample.matrix());
    }

    private static Settings withLinks(int count, String stem) {
        List<Settings.Link> links = IntStream.range(0, count)
                .mapToObj(i -> new Settings.Link(stem + i, "left" + i))
                .toList();
        return new Settings(Map.of(), Annotation.NONE, Map.of(), CellTable.EMPTY, CellTable.EMPTY, links);
    }

    @Test
    void joinsByLinksAndByGeometry() {
        Alignment alignment = new Aligner(withLinks(FEATURES, "right")).align(SAMPLES);

        assertThat(alignment.model().method()).isEqualTo("linked+geometry");
        assertThat(alignment.model().verdict()).isEqualTo(Verdict.ALIGNED);
        assertThat(Clouds.score(alignment, 1).foscttm()).isLessThan(0.05);
        assertThat(Clouds.score(alignment, 2).foscttm()).isLessThan(0.05);
    }

    @Test
    void refusesLinksThatTieTooLittle() {
        assertThatThrownBy(() -> new Aligner(withLinks(3, "right")).fit(SAMPLES))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("ties only 3");
        assertThatThrownBy(() -> new Aligner(withLinks(FEATURES, "wrong")).fit(SAMPLES))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("names no pair");
    }

    @Test
    void theServiceAlignsThreeModalitiesByEitherMethod(@TempDir Path folder) throws IOException {
        List<String> inputs = new ArrayList<>();
        for (Sample sample : SAMPLES) {
            inputs.add(sample.modality() + "=" + Clouds.save(sample, folder));
        }
        Path links = Files.write(
                folder.resolve("links.tsv"),
                IntStream.range(0, FEATURES)
                        .mapToObj(i -> "left" + i + "\tright" + i)
                        .toList());
        Map<String, List<String>> options = Map.of(
                "linked+geometry",
                List.of("--links=" + links),
                "scot",
                List.of("--method=scot", "--projection=embedding", "--rho=Infinity"));

        try (RunningService service = new RunningService(folder)) {
            options.forEach((method, chosen) -> {
                String project = method.substring(0, 4);
                service.submit(
                                project,
                                Stream.of(List.of("--sample", "s"), inputs, chosen)
                                        .flatMap(List::stream)
                                        .toArray())
                        .expect(0);
                service.export(project, folder.resolve(project), "--settled").expect(0);

                assertThat(Tables.summary(folder.resolve(project))
                                .get("algorithm")
                                .asText())
                        .isEqualTo(method);
                assertThat(Tables.rows(folder.resolve(project).resolve("embedding.tsv")))
                        .hasSize(900);
            });
        }
    }
}
