package org.cellbraid.ops.view;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.cellbraid.formats.results.Result;
import org.cellbraid.formats.results.Summary;
import org.cellbraid.solvers.map.CellMap;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.method.ClusterId;
import org.cellbraid.solvers.method.ClusterPair;
import org.cellbraid.solvers.pipeline.Alignment;
import org.cellbraid.solvers.place.Matches;
import org.cellbraid.solvers.place.PlacedCells;
import org.jspecify.annotations.Nullable;

/**
 * An alignment as the dashboard and the report show it. Its size is bounded, however many cells there are.
 *
 * @param summary as in {@code summary.json}, without the times
 * @param methods a paragraph for a paper
 * @param pairs every pair of clusters that was scored by its genes
 * @param flows where each cluster's best counterparts lie
 * @param map absent if the verdict is unsupported
 */
public record ProjectView(
        Map<String, Object> summary,
        PlainVerdict verdict,
        String methods,
        List<ClusterView> clusters,
        List<Pair> pairs,
        List<Flow> flows,
        @Nullable MapPoints map) {

    /**
     * @param test present if the assignment paired the two
     * @param confirmed whether the pair passed its test and neither cluster is mostly unmatched
     */
    public record Pair(
            String left,
            String right,
            double score,
            List<String> topGenes,
            ClusterPair.@Nullable PairTest test,
            boolean confirmed) {
        static Pair of(ClusterPair pair, Set<String> unmatched) {
            String left = pair.left().label();
            String right = pair.right().label();
            return new Pair(
                    left,
                    right,
                    pair.score(),
                    pair.topGenes().stream().limit(SHOWN_GENES).toList(),
                    pair.test(),
                    pair.test() != null
                            && pair.test().kept()
                            && !unmatched.contains(left)
                            && !unmatched.contains(right));
        }
    }

    /** @param share the part of the first cluster whose best counterpart is in the second */
    public record Flow(String left, String right, float share) {}

    private static final int SHOWN_GENES = 10;

    /** @param map absent if the verdict is unsupported */
    public static ProjectView of(Alignment alignment, Map<String, Object> origin, Optional<CellMap> map) {
        Map<String, Object> summary =
                new LinkedHashMap<>(Summary.of(new Result(alignment, List.of(), Map::of, origin)));
        summary.remove("seconds");
        List<String> order =
                alignment.modalities().stream().map(PlacedCells::modality).toList();
        List<ClusterView> clusters = ClusterView.allOf(alignment);
        Set<String> unmatched = clusters.stream()
                .filter(cluster -> 2 * cluster.unmatched() > cluster.cells())
                .map(ClusterView::name)
                .collect(Collectors.toSet());
        return new ProjectView(
                summary,
                PlainVerdict.of(alignment),
                MethodsParagraph.of(alignment),
                clusters,
                alignment.model().findings().clusterPairs().stream()
                        .map(pair -> Pair.of(pair, unmatched))
                        .toList(),
                alignment.matches().stream()
                        .filter(matches -> order.indexOf(matches.from().modality())
                                < order.indexOf(matches.to().modality()))
                        .flatMap(matches -> flows(matches).stream())
                        .toList(),
                map.map(fitted -> MapPoints.of(alignment, fitted)).orElse(null));
    }

    private static List<Flow> flows(Matches matches) {
        int[] from = Indices.select(matches.from().clusters(), matches.cells());
        SparseRows counterparts = matches.counterparts();
        int[][] members = Indices.groups(from);
        List<Flow> flows = new ArrayList<>();
        for (int cluster = 0; cluster < members.length; cluster++) {
            int[][] targets = Indices.groups(Arrays.stream(members[cluster])
                    .filter(row -> counterparts.starts()[row] < counterparts.starts()[row + 1])
                    .map(row -> matches.to()
                            .clusters()[counterparts.indices()[counterparts.starts()[row]]])
                    .toArray());
            for (int target = 0; target < targets.length; target++) {
                if (targets[target].length > 0) {
                    flows.add(new Flow(
                            new ClusterId(matches.from().modality(), cluster).label(),
                            new ClusterId(matches.to().modality(), target).label(),
                            (float) targets[target].length / members[cluster].length));
                }
            }
        }
        return flows;
    }
}
