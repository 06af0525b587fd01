package org.cellbraid.solvers.epochs;

import java.util.List;

/**
 * How a model differs from the one before it.
 *
 * @param movement the root mean square distance that cells moved, over their spread about the centre
 * @param keptClusters the share of cells that have the same cluster id as before
 */
public record Change(double movement, double keptClusters, List<Regrouping> splits, List<Regrouping> merges) {
    public static final Change NONE = new Change(0, 1, List.of(), List.of());

    /** For a split, an earlier cluster and its parts; for a merge, a new cluster and the earlier ones in it. */
    public record Regrouping(String whole, List<String> parts) {}
}
