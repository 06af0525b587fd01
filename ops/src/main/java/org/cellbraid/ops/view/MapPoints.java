package org.cellbraid.ops.view;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.cellbraid.solvers.input.CellId;
import org.cellbraid.solvers.map.CellMap;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.method.ClusterId;
import org.cellbraid.solvers.method.Status;
import org.cellbraid.solvers.pipeline.Alignment;
import org.cellbraid.solvers.place.PlacedCells;

/**
 * The cells that are drawn, column by column: all of them, or an even random sample where there are too many.
 *
 * @param cells how many there are in all
 * @param x in hundredths of the map's unit
 * @param confidence in per cent
 */
public record MapPoints(
        int cells,
        int[] x,
        int[] y,
        Column modality,
        Column sample,
        Column cluster,
        Column label,
        Column status,
        int[] confidence) {
    private static final int MOST_DRAWN = 50_000;

    /** A text for each cell, as its place among the names. */
    public record Column(List<String> names, int[] codes) {
        static Column of(Stream<String> texts) {
            Map<String, Integer> places = new LinkedHashMap<>();
            int[] codes = texts.mapToInt(text -> places.computeIfAbsent(text, name -> places.size()))
                    .toArray();
            return new Column(List.copyOf(places.keySet()), codes);
        }
    }

    private record Point(
            float x,
            float y,
            String modality,
            String sample,
            String cluster,
            String label,
            Status status,
            float confidence) {}

    static MapPoints of(Alignment alignment, CellMap map) {
        int total = alignment.modalities().stream().mapToInt(PlacedCells::size).sum();
        List<Point> points = new ArrayList<>();
        for (int modality = 0; modality < alignment.modalities().size(); modality++) {
            PlacedCells cells = alignment.modalities().get(modality);
            List<CellId> ids = cells.ids();
            List<String> labels = ShownLabels.of(alignment, modality);
            int[] drawn = Indices.draw(
                    cells.size(),
                    (int) ((long) cells.size() * MOST_DRAWN / total),
                    alignment.settings().seed());
            Dense positions = map.place(cells.embedding().select(drawn));
            for (int i = 0; i < drawn.length; i++) {
                int cell = drawn[i];
                points.add(new Point(
                        positions.get(i, 0),
                        positions.get(i, 1),
                        cells.modality(),
                        ids.get(cell).sample(),
                        new ClusterId(cells.modality(), cells.clusters()[cell]).label(),
                        labels.get(cell),
                        cells.statuses()[cell],
                        cells.confidences()[cell]));
            }
        }
        return new MapPoints(
                total,
                hundredths(points, Point::x),
                hundredths(points, Point::y),
                Column.of(points.stream().map(Point::modality)),
                Column.of(points.stream().map(Point::sample)),
                Column.of(points.stream().map(Point::cluster)),
                Column.of(points.stream().map(Point::label)),
                Column.of(points.stream().map(point -> point.status().label())),
                hundredths(points, Point::confidence));
    }

    private static int[] hundredths(List<Point> points, ToDoubleFunction<Point> value) {
        return points.stream()
                .mapToInt(point -> (int) Math.round(100 * value.applyAsDouble(point)))
                .toArray();
    }
}
