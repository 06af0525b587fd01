package org.cellbraid.ops.view;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.method.ClusterId;
import org.cellbraid.solvers.method.Status;
import org.cellbraid.solvers.pipeline.Alignment;
import org.cellbraid.solvers.place.PlacedCells;

/**
 * One cluster's cells.
 *
 * @param label the commonest of its cells' labels, or empty
 */
public record ClusterView(String name, String modality, int cells, int unmatched, String label) {

    static List<ClusterView> allOf(Alignment alignment) {
        List<ClusterView> clusters = new ArrayList<>();
        for (int modality = 0; modality < alignment.modalities().size(); modality++) {
            PlacedCells cells = alignment.modalities().get(modality);
            List<String> labels = ShownLabels.of(alignment, modality);
            int[][] members = Indices.groups(cells.clusters());
            for (int number = 0; number < members.length; number++) {
                if (members[number].length > 0) {
                    clusters.add(of(cells, number, members[number], labels));
                }
            }
        }
        return clusters;
    }

    private static ClusterView of(PlacedCells cells, int number, int[] members, List<String> labels) {
        String commonest = Arrays.stream(members)
                .mapToObj(labels::get)
                .filter(label -> !label.isEmpty())
                .collect(Collectors.toMap(label -> label, label -> 1, Integer::sum, TreeMap::new))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse("");
        return new ClusterView(
                new ClusterId(cells.modality(), number).label(),
                cells.modality(),
                members.length,
                (int) Arrays.stream(members)
                        .filter(cell -> cells.statuses()[cell] == Status.UNMATCHED)
                        .count(),
                commonest);
    }
}
