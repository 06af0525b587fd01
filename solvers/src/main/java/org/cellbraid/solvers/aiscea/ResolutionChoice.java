package org.cellbraid.solvers.aiscea;

import java.util.List;
import org.cellbraid.solvers.kernels.Kernels;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.pairing.Pairing;

/**
 * Section 2.3.3 of AIscEA: chooses one combination of the scan. The paper's alignment ratio is greatest for two coarse
 * clusters that match, and is as content with two relatives that were swapped. So among the ratios near the best, the
 * pairing wins whose pairs hold the most consistency between cells.
 */
final class ResolutionChoice {
    private static final double NEARLY_BEST = 0.9;

    private ResolutionChoice() {}

    /** The inner product of a row of each matrix is the consistency of two cells. */
    static Pairing best(List<Pairing> pairings, Dense expressed, Dense open) {
        double greatest = pairings.stream().mapToDouble(Pairing::ratio).max().orElseThrow();
        List<Pairing> near = pairings.stream()
                .filter(pairing -> pairing.ratio() >= NEARLY_BEST * greatest)
                .toList();
        return near.get(Indices.ofLeast(near.size(), i -> -consistency(near.get(i), expressed, open)));
    }

    /** The total consistency of partners drawn at random inside each kept pair. */
    private static double consistency(Pairing pairing, Dense expressed, Dense open) {
        int[][] rows = Indices.groups(pairing.expressed().clusterOf());
        int[][] columns = Indices.groups(pairing.open().clusterOf());
        double total = 0;
        for (int row : pairing.kept()) {
            int[] partners = columns[pairing.partners()[row]];
            float[] first = expressed.select(rows[row]).columnMeans();
            float[] second = open.select(partners).columnMeans();
            total += (double) Math.min(rows[row].length, partners.length)
                    * Kernels.BEST.dot(first, 0, second, 0, first.length);
        }
        return total;
    }
}
