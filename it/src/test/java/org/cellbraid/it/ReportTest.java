package org.cellbraid.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.cellbraid.formats.results.ResultFiles;
import org.cellbraid.messages.kafka.Json;
import org.cellbraid.ops.results.Results;
import org.cellbraid.ops.view.ClusterView;
import org.cellbraid.ops.view.ProjectView;
import org.cellbraid.solvers.labels.Predictions;
import org.cellbraid.solvers.map.CellMap;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.method.Status;
import org.cellbraid.solvers.method.Verdict;
import org.cellbraid.solvers.pipeline.Alignment;
import org.cellbraid.solvers.pipeline.Model;
import org.cellbraid.solvers.place.PlacedCells;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    private static final Alignment ALIGNMENT = Markup.alignment();

    @TempDir
    Path folder;

    private Path report(String name, boolean withReport) throws IOException {
        Path result = Files.createDirectory(folder.resolve(name));
        Results.write(ALIGNMENT, () -> Map.of("read", (double) name.length()), Map.of(), withReport, result);
        return result.resolve(ResultFiles.REPORT);
    }

    @Test
    void theSameAlignmentGivesTheSameReportWithNoMarkupFromItsNames() throws IOException {
        Path report = report("first", true);
        assertThat(report).hasSameBinaryContentAs(report("second", true));
        assertThat(Files.readString(report))
                .contains("cells are aligned", "onerror=alert(1)")
                .doesNotContain(Markup.IMAGE, "<!--");
    }

    @Test
    void theReportCanBeLeftOut() throws IOException {
        assertThat(report("without", false)).doesNotExist();
    }

    @Test
    void theMethodsFollowWhatRan() {
        Model model = ALIGNMENT.model();
        assertThat(view(ALIGNMENT).methods())
                .contains("400 RNA cells", "canonical correlation", "supported an alignment")
                .doesNotContain("Gromov", "Batch");
        Model mixed = new Model("linked+geometry", Verdict.AMBIGUOUS, model.modalities(), model.findings());
        ProjectView view = view(new Alignment(
                mixed, ALIGNMENT.settings(), ALIGNMENT.modalities(), ALIGNMENT.predictions(), ALIGNMENT.matches()));
        assertThat(view.methods()).contains("canonical correlation", "Gromov", "about equally well");
        assertThat(view.verdict().headline()).contains("ambiguous");
    }

    @Test
    void theViewOfManyCellsIsASampleOfThem() {
        int copies = 150;
        List<PlacedCells> many = ALIGNMENT.modalities().stream()
                .map(cells -> repeated(cells, copies))
                .toList();
        ProjectView view = view(new Alignment(
                ALIGNMENT.model(),
                ALIGNMENT.settings(),
                many,
                many.stream().map(cells -> Predictions.none(cells.size())).toList(),
                List.of()));
        assertThat(view.map().cells()).isEqualTo(800 * copies);
        assertThat(view.map().x()).hasSize(50_000);
        assertThat(view.clusters().stream().mapToInt(ClusterView::cells).sum()).isEqualTo(800 * copies);
        assertThat(Json.write(view).length).isLessThan(2_000_000);
    }

    private static ProjectView view(Alignment alignment) {
        return ProjectView.of(
                alignment,
                Map.of(),
                CellMap.landmarksOf(alignment.model(), 0).map(landmarks -> CellMap.fit(landmarks, 0)));
    }

    private static PlacedCells repeated(PlacedCells cells, int copies) {
        int[] rows = IntStream.range(0, copies * cells.size())
                .map(row -> row % cells.size())
                .toArray();
        return new PlacedCells(
                cells.modality(),
                Collections.nCopies(copies, cells.samples().get(0)),
                cells.embedding().select(rows),
                Indices.select(cells.clusters(), rows),
                Arrays.stream(rows).mapToObj(row -> cells.statuses()[row]).toArray(Status[]::new),
                new float[rows.length]);
    }
}
