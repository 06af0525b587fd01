package org.cellbraid.solvers.markers;

import java.util.Arrays;
import java.util.List;
import org.cellbraid.solvers.jobs.Job;
import org.cellbraid.solvers.jobs.JobKind;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;

/**
 * Finds the markers of several clusterings of the same cells.
 *
 * @param clusters how many clusters each clustering has, whether or not these cells show them all
 */
public record MarkerJob(SparseRows values, int[][] clusterings, int[] clusters, double greatestP)
        implements Job<Markers[]> {
    /** Ranking sorts every entry, and deep data shows its markers in a part of its cells. */
    private static final long MOST_ENTRIES = 2_000_000;

    private static final int FEWEST_CELLS = 2_500;

    public static MarkerJob of(SparseRows values, List<int[]> clusterings, double greatestP, long seed) {
        long affordable = MOST_ENTRIES * values.rows() / Math.max(MOST_ENTRIES, values.entries());
        int[] drawn = Indices.draw(values.rows(), (int) Math.max(FEWEST_CELLS, affordable), seed);
        int[][] kept = new int[clusterings.size()][];
        int[] clusters = new int[kept.length];
        for (int i = 0; i < kept.length; i++) {
            kept[i] = Indices.select(clusterings.get(i), drawn);
            clusters[i] = Indices.groups(clusterings.get(i)).length;
        }
        return new MarkerJob(drawn.length == values.rows() ? values : values.select(drawn), kept, clusters, greatestP);
    }

    @Override
    public JobKind kind() {
        return JobKind.SCORING;
    }

    @Override
    public Class<Markers[]> resultType() {
        return Markers[].class;
    }

    @Override
    public Markers[] run() {
        Wilcoxon wilcoxon = new Wilcoxon(values);
        Markers[] markers = new Markers[clusterings.length];
        Arrays.setAll(markers, i -> Markers.of(wilcoxon.test(clusterings[i], clusters[i]), greatestP));
        return markers;
    }
}
