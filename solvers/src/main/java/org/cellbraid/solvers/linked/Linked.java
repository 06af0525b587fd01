package org.cellbraid.solvers.linked;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.cellbraid.solvers.cluster.ClusterJob;
import org.cellbraid.solvers.input.Parameter;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.jobs.Workspace;
import org.cellbraid.solvers.links.SharedFeatures;
import org.cellbraid.solvers.method.ClusterPair;
import org.cellbraid.solvers.method.Findings;
import org.cellbraid.solvers.method.Fit;
import org.cellbraid.solvers.method.Sketch;
import org.cellbraid.solvers.method.SketchFit;
import org.cellbraid.solvers.method.Verdict;
import org.cellbraid.solvers.pairing.ClusterAlignment;
import org.cellbraid.solvers.pairing.Pairing;
import org.cellbraid.solvers.parallel.Parallel;

/** Aligns two modalities through the features that they share. The model is one small linear map for each. */
public final class Linked {
    public static final List<Parameter> PARAMETERS = ClusterAlignment.PARAMETERS;

    private static final String NAME = "linked";

    private Linked() {}

    public static Fit fit(Sketch left, Sketch right, SharedFeatures shared, Settings settings, Workspace workspace) {
        long seed = settings.seed();
        List<int[]> clusters = workspace.runAll(List.of(ClusterJob.of(left, seed), ClusterJob.of(right, seed)));
        Consistency consistency = Consistency.fit(left.reduced(), right.reduced(), shared);
        Evidence evidence = Evidence.test(consistency, seed, workspace);
        ClusterAlignment alignment = ClusterAlignment.from(settings);
        // Neither needs the other, and each leaves a core idle for much of its time.
        return Parallel.both(
                () -> evidence.supportsAlignment()
                        ? SharedSpace.fit(left, right, shared, clusters, consistency, seed, workspace)
                        : SharedSpace.none(clusters),
                () -> pair(left, right, shared, clusters, alignment, workspace)
                        .clusterPairs(left.modality(), shared.names()),
                (space, pairs) -> new Fit(
                        NAME,
                        evidence.supportsAlignment() ? Verdict.ALIGNED : Verdict.UNSUPPORTED,
                        space.sides(),
                        new Findings(
                                parameters(shared, space, alignment),
                                evidence.statistics(),
                                space.convergence(),
                                withoutUnmatched(pairs, space.sides()),
                                List.of(),
                                List.of())));
    }

    private static Map<String, String> parameters(
            SharedFeatures shared, SharedSpace space, ClusterAlignment alignment) {
        Map<String, String> parameters = new TreeMap<>(alignment.parameters());
        parameters.putAll(Map.of(
                "shared_features", Integer.toString(shared.names().size()),
                "private_populations", Integer.toString(space.privatePopulations()),
                "landmarks", Integer.toString(SharedSpace.LANDMARKS),
                "epsilon", Double.toString(RefitJob.EPSILON),
                "rho", Double.toString(RefitJob.RHO),
                "ridge", Double.toString(RefitJob.RIDGE),
                "rounds", Integer.toString(RefitJob.ROUNDS)));
        return parameters;
    }

    /** Two relatives that each lack a counterpart can pass the tests together, but are no pair. */
    private static List<ClusterPair> withoutUnmatched(List<ClusterPair> pairs, List<SketchFit> sides) {
        BitSet left = sides.get(0).unmatchedClusters();
        BitSet right = sides.get(1).unmatchedClusters();
        return pairs.stream()
                .map(pair ->
                        left.get(pair.left().number()) || right.get(pair.right().number()) ? pair.notKept() : pair)
                .toList();
    }

    private static Pairing pair(
            Sketch left,
            Sketch right,
            SharedFeatures shared,
            List<int[]> clusters,
            ClusterAlignment alignment,
            Workspace workspace) {
        var first = new ClusterAlignment.Clustered(left.modality(), shared.left(), clusters.subList(0, 1));
        var second = new ClusterAlignment.Clustered(right.modality(), shared.right(), clusters.subList(1, 2));
        List<Pairing> only = ClusterAlignment.ranksSecond(left, right)
                ? alignment.pair(second, first, workspace)
                : alignment.pair(first, second, workspace);
        return only.get(0);
    }
}
