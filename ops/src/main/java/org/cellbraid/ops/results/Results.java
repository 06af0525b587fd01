package org.cellbraid.ops.results;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.cellbraid.actors.projects.EpochResults;
import org.cellbraid.formats.results.Result;
import org.cellbraid.formats.results.ResultFiles;
import org.cellbraid.ops.view.ProjectView;
import org.cellbraid.ops.view.Report;
import org.cellbraid.solvers.map.CellMap;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.pipeline.Alignment;

/** Writes a result, for {@code align} and for an export alike. */
public final class Results {
    private Results() {}

    /** @param withReport whether to make the 2-D map and the report */
    public static void write(
            Alignment alignment,
            Supplier<Map<String, Double>> seconds,
            Map<String, Object> origin,
            boolean withReport,
            Path folder)
            throws IOException {
        if (withReport) {
            long seed = alignment.settings().seed();
            Optional<CellMap> map =
                    CellMap.landmarksOf(alignment.model(), seed).map(landmarks -> CellMap.fit(landmarks, seed));
            write(alignment, seconds, origin, map, folder);
        } else {
            ResultFiles.write(new Result(alignment, List.of(), seconds, origin), folder);
        }
    }

    /** Writes an epoch's result, with the map that the dashboard shows of it. */
    public static void write(EpochResults results, EpochMaps maps, Path folder) throws IOException {
        write(results.alignment(), results.epoch().figures()::seconds, results.origin(), maps.of(results), folder);
    }

    private static void write(
            Alignment alignment,
            Supplier<Map<String, Double>> seconds,
            Map<String, Object> origin,
            Optional<CellMap> map,
            Path folder)
            throws IOException {
        Report.write(ProjectView.of(alignment, origin, map), folder.resolve(ResultFiles.REPORT));
        List<Dense> positions = map.stream()
                .flatMap(fitted -> alignment.modalities().stream().map(cells -> fitted.place(cells.embedding())))
                .toList();
        ResultFiles.write(new Result(alignment, positions, seconds, origin), folder);
    }
}
