package org.cellbraid.solvers.pairing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cellbraid.solvers.markers.Markers;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.method.ClusterId;
import org.cellbraid.solvers.method.ClusterPair;

/**
 * Two clusterings, with their clusters assigned to one another and each assigned pair tested.
 *
 * @param scores the expressing side's clusters by the open side's
 * @param tests by row, for the rows that have a partner
 */
public record Pairing(
        Side expressed, Side open, Dense scores, int[] partners, Map<Integer, ClusterPair.PairTest> tests) {
    private static final int TOP_GENES = 5;

    /** One of a modality's clusterings, by its number among them. */
    public record Side(String modality, int clustering, int[] clusterOf, Markers markers) {}

    /** The rows whose pair passed both tests. */
    public int[] kept() {
        return Indices.where(
                partners.length, row -> tests.containsKey(row) && tests.get(row).kept());
    }

    /** The same with no pair kept, for modalities that show no shared structure at all. */
    public Pairing withNoneKept() {
        Map<Integer, ClusterPair.PairTest> failed = new HashMap<>();
        tests.forEach((row, test) ->
                failed.put(row, new ClusterPair.PairTest(test.assignmentP(), test.shuffledGenesP(), false)));
        return new Pairing(expressed, open, scores, partners, failed);
    }

    /** The paper's alignment ratio, o/n + o/m, for o kept pairs among n and m clusters. */
    public double ratio() {
        return kept().length * (1.0 / scores.rows() + 1.0 / scores.columns());
    }

    /** Every cluster against every other, those of the named modality on the left. */
    public List<ClusterPair> clusterPairs(String leftModality, List<String> genes) {
        boolean inOrder = expressed.modality().equals(leftModality);
        List<ClusterPair> pairs = new ArrayList<>();
        for (int column = 0; column < scores.columns(); column++) {
            int[] places = Indices.placesOf(open.markers().features()[column], genes.size());
            ClusterId second = new ClusterId(open.modality(), column);
            for (int row = 0; row < scores.rows(); row++) {
                ClusterId first = new ClusterId(expressed.modality(), row);
                pairs.add(new ClusterPair(
                        inOrder ? first : second,
                        inOrder ? second : first,
                        scores.get(row, column),
                        topGenes(expressed.markers().features()[row], places, genes),
                        partners[row] == column ? tests.get(row) : null));
            }
        }
        return pairs;
    }

    private static List<String> topGenes(int[] markers, int[] placesAmongOpen, List<String> genes) {
        List<String> top = new ArrayList<>();
        for (int rank = 0; rank < markers.length && top.size() < TOP_GENES; rank++) {
            if (placesAmongOpen[markers[rank]] >= 0) {
                top.add(genes.get(markers[rank]));
            }
        }
        return top;
    }
}
