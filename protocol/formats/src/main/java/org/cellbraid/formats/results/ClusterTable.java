package org.cellbraid.formats.results;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cellbraid.formats.text.Tsv;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.method.ClusterId;
import org.cellbraid.solvers.method.ClusterPair;
import org.cellbraid.solvers.method.Status;
import org.cellbraid.solvers.pipeline.Alignment;
import org.cellbraid.solvers.place.PlacedCells;

/** {@code clusters.tsv}: a row for each pair that the assignment made, and one for each cluster that it left alone. */
final class ClusterTable {

    private static final List<String> COLUMNS = List.of(
            "cluster",
            "partner",
            "kept",
            "score",
            "assignment_p",
            "shuffled_genes_p",
            "cells",
            "partner_cells",
            "unmatched_cells",
            "partner_unmatched_cells",
            "top_genes");

    private ClusterTable() {}

    private record Size(int cells, int unmatched) {}

    static void write(Alignment alignment, Path file) throws IOException {
        Map<ClusterId, Size> sizes = sizes(alignment);
        Set<ClusterId> alone = new LinkedHashSet<>(sizes.keySet());
        List<List<String>> rows = new ArrayList<>();
        for (ClusterPair pair : alignment.model().findings().clusterPairs()) {
            ClusterPair.PairTest test = pair.test();
            if (test != null) {
                Size left = sizes.getOrDefault(pair.left(), new Size(0, 0));
                Size right = sizes.getOrDefault(pair.right(), new Size(0, 0));
                rows.add(List.of(
                        pair.left().label(),
                        pair.right().label(),
                        Boolean.toString(test.kept()),
                        Float.toString((float) pair.score()),
                        Float.toString((float) test.assignmentP()),
                        Float.toString((float) test.shuffledGenesP()),
                        Integer.toString(left.cells()),
                        Integer.toString(right.cells()),
                        Integer.toString(left.unmatched()),
                        Integer.toString(right.unmatched()),
                        String.join(",", pair.topGenes())));
                alone.remove(pair.left());
                alone.remove(pair.right());
            }
        }
        sizes.forEach((cluster, size) -> {
            if (alone.contains(cluster)) {
                rows.add(List.of(
                        cluster.label(),
                        "",
                        "false",
                        "",
                        "",
                        "",
                        Integer.toString(size.cells()),
                        "",
                        Integer.toString(size.unmatched()),
                        "",
                        ""));
            }
        });
        try (Tsv table = new Tsv(file, COLUMNS)) {
            table.write(rows.size(), (row, out) -> out.texts(rows.get(row)).endRow());
        }
    }

    private static Map<ClusterId, Size> sizes(Alignment alignment) {
        Map<ClusterId, Size> sizes = new LinkedHashMap<>();
        for (PlacedCells cells : alignment.modalities()) {
            int[][] all = Indices.groups(cells.clusters());
            int[][] unmatched =
                    Indices.groups(Indices.select(cells.clusters(), cells.withStatus(Status.UNMATCHED)), all.length);
            for (int cluster = 0; cluster < all.length; cluster++) {
                if (all[cluster].length > 0) {
                    sizes.put(
                            new ClusterId(cells.modality(), cluster),
                            new Size(all[cluster].length, unmatched[cluster].length));
                }
            }
        }
        return sizes;
    }
}
