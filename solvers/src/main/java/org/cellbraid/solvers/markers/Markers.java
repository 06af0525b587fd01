package org.cellbraid.solvers.markers;

import java.util.Arrays;
import org.cellbraid.solvers.matrix.Indices;

/** For each cluster, the features that are significantly higher in it, from the greatest fold change down. */
public record Markers(int[][] features) {
    public static Markers of(Wilcoxon.Statistics statistics, double greatestP) {
        int[][] features = new int[statistics.z().rows()][];
        Arrays.setAll(features, cluster -> ranked(statistics, cluster, greatestP));
        return new Markers(features);
    }

    private static int[] ranked(Wilcoxon.Statistics statistics, int cluster, double greatestP) {
        double[] p = statistics.adjustedP(cluster);
        int[] higher = Indices.where(
                p.length, feature -> p[feature] <= greatestP && statistics.z().get(cluster, feature) > 0);
        return Indices.select(
                higher,
                Indices.sortedBy(
                        higher.length, i -> -statistics.log2FoldChanges().get(cluster, higher[i])));
    }

    public int clusters() {
        return features.length;
    }

    /** How many markers each cluster has. */
    public int[] counts() {
        int[] counts = new int[features.length];
        Arrays.setAll(counts, cluster -> features[cluster].length);
        return counts;
    }
}
