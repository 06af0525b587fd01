package org.cellbraid.solvers.pipeline;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.cellbraid.solvers.epochs.Change;
import org.cellbraid.solvers.epochs.Lineage;
import org.cellbraid.solvers.epochs.Rotation;
import org.cellbraid.solvers.matrix.Algebra;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.LinearMap;
import org.cellbraid.solvers.method.Alternative;
import org.cellbraid.solvers.method.ClusterId;
import org.cellbraid.solvers.method.ClusterPair;
import org.cellbraid.solvers.method.Findings;
import org.cellbraid.solvers.method.SketchFit;
import org.cellbraid.solvers.place.Placement;

/**
 * A model made to follow the one before it: turned so that the embedding does not spin or flip, and with its clusters
 * named after those that they continue. Distances, and so every score, stay as they were fitted.
 */
public record Succession(Model model, Change change) {
    /** The cells that two sketches of a modality have in common, by their rows in each. */
    private record Overlap(SketchFit before, int[] beforeRows, SketchFit after, int[] afterRows) {
        static Overlap of(Placement before, Placement after) {
            int[] rows = before.rowsOf(after.cells());
            int[] common = Indices.where(rows.length, row -> rows[row] >= 0);
            return new Overlap(before.fit(), Indices.select(rows, common), after.fit(), common);
        }
    }

    public static Succession of(Model previous, Model next) {
        Map<String, Overlap> overlaps = new LinkedHashMap<>();
        for (Model.Modality modality : next.modalities()) {
            previous.modality(modality.name())
                    .ifPresent(earlier ->
                            overlaps.put(modality.name(), Overlap.of(earlier.placement(), modality.placement())));
        }
        int common = overlaps.values().stream()
                .mapToInt(overlap -> overlap.afterRows().length)
                .sum();
        if (common == 0) {
            return new Succession(next, Change.NONE);
        }
        Rotation rotation = Rotation.between(
                Dense.stack(overlaps.values().stream()
                        .map(overlap -> overlap.after().embedding().select(overlap.afterRows()))
                        .toList()),
                Dense.stack(overlaps.values().stream()
                        .map(overlap -> overlap.before().embedding().select(overlap.beforeRows()))
                        .toList()));
        Map<String, Lineage> lineages = new LinkedHashMap<>();
        overlaps.forEach((name, overlap) -> lineages.put(
                name,
                Lineage.trace(
                        name,
                        overlap.before().clusters(),
                        overlap.beforeRows(),
                        overlap.after().clusters(),
                        overlap.afterRows())));
        UnaryOperator<ClusterId> rename = id -> Optional.ofNullable(lineages.get(id.modality()))
                .map(lineage -> new ClusterId(id.modality(), lineage.ids()[id.number()]))
                .orElse(id);
        return new Succession(
                new Model(
                        next.method(),
                        next.verdict(),
                        next.modalities().stream()
                                .map(modality -> follow(modality, rotation.matrix(), rename))
                                .toList(),
                        renamed(next.findings(), rename)),
                new Change(
                        rotation.residual(),
                        lineages.values().stream()
                                        .mapToDouble(Lineage::keptCells)
                                        .sum()
                                / common,
                        lineages.values().stream()
                                .flatMap(lineage -> lineage.splits().stream())
                                .toList(),
                        lineages.values().stream()
                                .flatMap(lineage -> lineage.merges().stream())
                                .toList()));
    }

    private static Model.Modality follow(Model.Modality modality, Dense rotation, UnaryOperator<ClusterId> rename) {
        Placement placement = modality.placement();
        SketchFit fit = placement.fit();
        LinearMap map = fit.map();
        SketchFit turned = new SketchFit(
                Algebra.times(fit.embedding(), rotation),
                map == null ? null : new LinearMap(map.centre(), Algebra.times(map.matrix(), rotation)),
                Arrays.stream(fit.clusters())
                        .map(cluster -> rename.apply(new ClusterId(modality.name(), cluster))
                                .number())
                        .toArray(),
                fit.statuses(),
                fit.confidences());
        return modality.with(new Placement(placement.cells(), placement.sketch(), turned));
    }

    private static Findings renamed(Findings findings, UnaryOperator<ClusterId> rename) {
        return new Findings(
                findings.parameters(),
                findings.evidence(),
                findings.convergence(),
                findings.clusterPairs().stream()
                        .map(pair -> new ClusterPair(
                                rename.apply(pair.left()),
                                rename.apply(pair.right()),
                                pair.score(),
                                pair.topGenes(),
                                pair.test()))
                        .toList(),
                findings.readings().stream()
                        .map(reading -> new Alternative(
                                reading.objective(),
                                reading.correspondences().stream()
                                        .map(pair -> new Alternative.Correspondence(
                                                rename.apply(pair.from()), rename.apply(pair.to()), pair.share()))
                                        .toList()))
                        .toList(),
                findings.warnings());
    }
}
