package org.cellbraid.solvers.method;

import java.util.Arrays;
import java.util.BitSet;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.LinearMap;
import org.jspecify.annotations.Nullable;

/**
 * What a method found for the cells of one sketch. Any other cell takes its cluster, status and confidence from its
 * nearest sketch cells. Its place comes from the map if there is one and the cell is not unmatched, and otherwise is
 * the weighted mean of those sketch cells' places.
 *
 * @param embedding the cells in the shared space; it has no columns if the verdict is unsupported
 * @param map from reduced coordinates to all columns of the shared space
 * @param confidences from zero to one
 */
public record SketchFit(
        Dense embedding, @Nullable LinearMap map, int[] clusters, Status[] statuses, float[] confidences) {
    /** The clusters in which most cells are unmatched. */
    public BitSet unmatchedClusters() {
        BitSet unmatched = new BitSet();
        int[][] members = Indices.groups(clusters);
        for (int cluster = 0; cluster < members.length; cluster++) {
            long count = Arrays.stream(members[cluster])
                    .filter(cell -> statuses[cell] == Status.UNMATCHED)
                    .count();
            unmatched.set(cluster, 2 * count > members[cluster].length);
        }
        return unmatched;
    }

    public static SketchFit unsupported(int[] clusters) {
        Status[] statuses = new Status[clusters.length];
        Arrays.fill(statuses, Status.UNMATCHED);
        return new SketchFit(Dense.zeros(clusters.length, 0), null, clusters, statuses, new float[clusters.length]);
    }
}
