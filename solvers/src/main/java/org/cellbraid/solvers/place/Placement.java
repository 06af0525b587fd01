package org.cellbraid.solvers.place;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cellbraid.solvers.input.CellId;
import org.cellbraid.solvers.intake.CheckedSample;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.method.SketchFit;
import org.cellbraid.solvers.method.Status;
import org.cellbraid.solvers.neighbors.NearestNeighbors;
import org.cellbraid.solvers.neighbors.Neighbors;

/**
 * Extends what a method found on a sketch to every cell, as {@link SketchFit} describes.
 *
 * @param sketch the sketch cells' corrected coordinates
 */
public record Placement(List<CellId> cells, Dense sketch, SketchFit fit) {
    private static final int NEIGHBORS = 10;

    /** Enough where a map gives the place, and neighbours only vote. */
    private static final int VOTERS = 5;

    /** @param reduced the corrected coordinates of the samples' kept cells */
    public PlacedCells place(String modality, List<CheckedSample> samples, Dense reduced) {
        int count = reduced.rows();
        PlacedCells placed = new PlacedCells(
                modality,
                samples,
                Dense.zeros(count, fit.embedding().columns()),
                new int[count],
                new Status[count],
                new float[count]);
        int[] rows = rowsOf(placed.ids());
        for (int cell = 0; cell < count; cell++) {
            if (rows[cell] >= 0) {
                copy(fit, rows[cell], placed, cell);
            }
        }
        int[] others = Indices.where(count, cell -> rows[cell] < 0);
        if (others.length > 0) {
            SketchFit inferred = infer(reduced.select(others));
            for (int i = 0; i < others.length; i++) {
                copy(inferred, i, placed, others[i]);
            }
        }
        return placed;
    }

    /** Each cell's row in the sketch, or -1. */
    public int[] rowsOf(List<CellId> ids) {
        Map<CellId, Integer> inSketch = new HashMap<>();
        for (int row = 0; row < cells.size(); row++) {
            inSketch.put(cells.get(row), row);
        }
        return ids.stream().mapToInt(id -> inSketch.getOrDefault(id, -1)).toArray();
    }

    private SketchFit infer(Dense reduced) {
        Neighbors nearest =
                NearestNeighbors.search(reduced.unitRows(), sketch.unitRows(), fit.map() == null ? NEIGHBORS : VOTERS);
        SparseRows weights = nearest.weights(sketch.rows());
        Status[] all = Status.values();
        int[] codes =
                Arrays.stream(fit.statuses()).mapToInt(List.of(all)::indexOf).toArray();
        Status[] statuses =
                Arrays.stream(nearest.vote(codes)).mapToObj(code -> all[code]).toArray(Status[]::new);
        Dense places = weights.times(fit.embedding());
        if (fit.map() != null) {
            Dense mapped = fit.map().apply(reduced);
            for (int cell = 0; cell < statuses.length; cell++) {
                if (statuses[cell] != Status.UNMATCHED) {
                    places.copyRow(cell, mapped, cell);
                }
            }
        }
        float[] confidences = weights.times(Dense.column(fit.confidences())).values();
        return new SketchFit(places, null, nearest.vote(fit.clusters()), statuses, confidences);
    }

    private static void copy(SketchFit source, int row, PlacedCells target, int cell) {
        target.embedding().copyRow(cell, source.embedding(), row);
        target.clusters()[cell] = source.clusters()[row];
        target.statuses()[cell] = source.statuses()[row];
        target.confidences()[cell] = source.confidences()[row];
    }
}
