package org.cellbraid.solvers.neighbors;

import java.util.Arrays;
import org.cellbraid.solvers.kernels.Kernels;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.parallel.Parallel;

/** Where each query's partner, the target of its own number, ranks among all targets by distance. */
public final class PartnerRanks {
    private static final int WIDTH = Kernels.PANEL_WIDTH;

    private PartnerRanks() {}

    /** For each query, how many other targets lie closer than its partner. One that lies equally close counts half. */
    public static double[] of(Dense queries, Dense targets) {
        Dense rows = Targets.of(targets, Indices.all(targets.rows())).lifted();
        double[] closer = new double[queries.rows()];
        Parallel.forRanges(queries.rows(), WIDTH, (from, to) -> {
            float[] panel =
                    queries.slice(from, to).transpose().withColumns(WIDTH).values();
            panel = Arrays.copyOf(panel, panel.length + WIDTH);
            Arrays.fill(panel, panel.length - WIDTH, panel.length, 1);
            float[] scores = new float[WIDTH * WIDTH];
            Kernels.BEST.innerProducts(rows.values(), from, to, rows.columns(), panel, scores);
            float[] own = new float[WIDTH];
            for (int lane = 0; lane < WIDTH; lane++) {
                own[lane] = scores[lane * WIDTH + lane];
            }
            float[] signs = new float[WIDTH];
            for (int first = 0; first < targets.rows(); first += WIDTH) {
                int last = Math.min(targets.rows(), first + WIDTH);
                Kernels.BEST.innerProducts(rows.values(), first, last, rows.columns(), panel, scores);
                Kernels.BEST.addSigns(scores, last - first, own, signs);
            }
            for (int query = from; query < to; query++) {
                closer[query] = (targets.rows() - 1 + signs[query - from]) / 2.0;
            }
        });
        return closer;
    }
}
