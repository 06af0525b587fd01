package org.cellbraid.solvers.method;

import java.util.Arrays;
import org.cellbraid.solvers.matrix.Dense;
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
    public static SketchFit unsupported(int[] clusters) {
        Status[] statuses = new Status[clusters.length];
        Arrays.fill(statuses, Status.UNMATCHED);
        return new SketchFit(Dense.zeros(clusters.length, 0), null, clusters, statuses, new float[clusters.length]);
    }
}
