package org.cellbraid.solvers.neighbors;

import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;

/** Lloyd's k-means, started from points drawn at random. A group that loses all its points keeps its centre. */
public record KMeans(Dense centres, int[] groupOf) {
    public static KMeans fit(Dense points, int groups, int rounds, long seed) {
        Dense centres = points.select(Indices.draw(points.rows(), groups, seed));
        int[] groupOf = NearestNeighbors.exact(points, centres, 1).indices();
        for (int round = 0; round < rounds; round++) {
            int[][] members = Indices.groups(groupOf, centres.rows());
            for (int group = 0; group < members.length; group++) {
                if (members[group].length > 0) {
                    centres.copyRow(
                            group, Dense.row(points.select(members[group]).columnMeans()), 0);
                }
            }
            groupOf = NearestNeighbors.exact(points, centres, 1).indices();
        }
        return new KMeans(centres, groupOf);
    }
}
