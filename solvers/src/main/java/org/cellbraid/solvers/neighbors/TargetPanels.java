package org.cellbraid.solvers.neighbors;

import java.util.ArrayList;
import java.util.List;
import org.cellbraid.solvers.kernels.Kernels;
import org.cellbraid.solvers.matrix.Dense;

/** Target points laid out for {@link Kernels#innerProducts}, in panels that fit the first-level cache. */
final class TargetPanels {
    private static final int WIDTH = 6 * Kernels.TILE_COLUMNS;

    private final int[] rows;
    private final int dimensions;
    private final List<float[]> panels = new ArrayList<>();

    TargetPanels(Dense targets, int[] rows) {
        this.rows = rows;
        dimensions = targets.columns();
        for (int first = 0; first < rows.length; first += WIDTH) {
            int count = Math.min(WIDTH, rows.length - first);
            int width = (count + Kernels.TILE_COLUMNS - 1) / Kernels.TILE_COLUMNS * Kernels.TILE_COLUMNS;
            float[] panel = new float[(dimensions + 1) * width];
            for (int column = 0; column < count; column++) {
                int row = rows[first + column];
                for (int d = 0; d < dimensions; d++) {
                    panel[d * width + column] = targets.get(row, d);
                }
                // The nearest target is the one with the greatest q.t - |t|^2 / 2.
                panel[dimensions * width + column] = -targets.dot(row, targets, row) / 2;
            }
            panels.add(panel);
        }
    }

    int size() {
        return rows.length;
    }

    /** Offers every target to each of the chosen queries. */
    void offerTo(Dense queries, int[] chosen, Shortlists best) {
        float[] tile = new float[Kernels.TILE_ROWS * dimensions];
        float[] scores = new float[Kernels.TILE_ROWS * WIDTH];
        for (int panel = 0; panel < panels.size(); panel++) {
            for (int first = 0; first < chosen.length; first += Kernels.TILE_ROWS) {
                offerTile(panel, queries, chosen, first, tile, scores, best);
            }
        }
    }

    private void offerTile(
            int panel, Dense queries, int[] chosen, int first, float[] tile, float[] scores, Shortlists best) {
        int width = panels.get(panel).length / (dimensions + 1);
        int targets = Math.min(WIDTH, rows.length - panel * WIDTH);
        int count = Math.min(Kernels.TILE_ROWS, chosen.length - first);
        for (int i = 0; i < count; i++) {
            System.arraycopy(queries.values(), chosen[first + i] * dimensions, tile, i * dimensions, dimensions);
        }
        Kernels.BEST.innerProducts(tile, dimensions, panels.get(panel), width, scores);
        for (int i = 0; i < count; i++) {
            best.offer(chosen[first + i], scores, i * width, targets, rows, panel * WIDTH);
        }
    }
}
