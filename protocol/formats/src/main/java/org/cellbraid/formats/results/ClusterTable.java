package org.cellbraid.formats.results;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.cellbraid.formats.text.Tsv;
import org.cellbraid.solvers.method.ClusterPair;
import org.cellbraid.solvers.pipeline.Alignment;

/** Writes {@code clusters.tsv}: the clusters that the assignment paired. */
final class ClusterTable {
    private ClusterTable() {}

    static void write(Alignment alignment, Path file) throws IOException {
        List<ClusterPair> pairs = alignment.model().findings().clusterPairs().stream()
                .filter(pair -> pair.test() != null)
                .toList();
        try (Tsv table = new Tsv(file, List.of("cluster", "partner", "score"))) {
            table.write(
                    pairs.size(),
                    (i, out) -> out.accept(List.of(
                            pairs.get(i).left().label(), pairs.get(i).right().label(), Tsv.number((float)
                                    pairs.get(i).score()))));
        }
    }
}
