package org.cellbraid.solvers.linked;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.cellbraid.solvers.cluster.ClusterJob;
import org.cellbraid.solvers.input.Parameter;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.jobs.Workspace;
import org.cellbraid.solvers.links.SharedFeatures;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.LinearMap;
import org.cellbraid.solvers.method.ClusterPair;
import org.cellbraid.solvers.method.Findings;
import org.cellbraid.solvers.method.Fit;
import org.cellbraid.solvers.method.Sketch;
import org.cellbraid.solvers.method.SketchFit;
import org.cellbraid.solvers.method.Status;
import org.cellbraid.solvers.method.Verdict;
import org.cellbraid.solvers.neighbors.NearestNeighbors;
import org.cellbraid.solvers.neighbors.Neighbors;
import org.cellbraid.solvers.pairing.ClusterAlignment;
import org.cellbraid.solvers.pairing.Pairing;
import org.cellbraid.solvers.parallel.Parallel;
import org.cellbraid.solvers.transport.Convergence;

/** Aligns two modalities through the features that they share. The model is one small linear map for each. */
public final class Linked {
    public static final List<Parameter> PARAMETERS = ClusterAlignment.PARAMETERS;

    private static final String NAME = "linked";
    private static final int LANDMARKS = 2_500;
    private static final int COUNTERPARTS = 5;
    /** What a private cell keeps of its mapped place, beside a unit step along its population's own axis. */
    private static final float PRIVATE_SPREAD = 0.3f;

    private Linked() {}

    /** The places of both sides' cells, and what is reported of how they came about. */
    private record Placed(List<SketchFit> sides, List<Convergence> convergence, int privatePopulations) {}

    public static Fit fit(Sketch left, Sketch right, SharedFeatures shared, Settings settings, Workspace workspace) {
        long seed = settings.seed();
        List<int[]> clusters = workspace.runAll(List.of(ClusterJob.of(left, seed), ClusterJob.of(right, seed)));
        Consistency consistency = Consistency.fit(left.reduced(), right.reduced(), shared);
        Evidence evidence = Evidence.test(consistency, seed, workspace);
        ClusterAlignment alignment = ClusterAlignment.from(settings);
        // Neither needs the other, and each leaves a core idle for much of its time.
        Placed[] placed = {
            new Placed(clusters.stream().map(SketchFit::unsupported).toList(), List.of(), 0)
        };
        List<ClusterPair> pairs = new ArrayList<>();
        Parallel.forEach(2, task -> {
            if (task == 1) {
                pairs.addAll(pair(left, right, shared, clusters, alignment, workspace)
                        .clusterPairs(left.modality(), shared.names()));
            } else if (evidence.supportsAlignment()) {
                placed[0] = place(left, right, shared, clusters, consistency, seed, workspace);
            }
        });
        Map<String, String> parameters = new TreeMap<>(Map.of(
                "shared_features", Integer.toString(shared.names().size()),
                "private_populations", Integer.toString(placed[0].privatePopulations()),
                "landmarks", Integer.toString(LANDMARKS),
                "epsilon", Double.toString(RefitJob.EPSILON),
                "rho", Double.toString(RefitJob.RHO),
                "ridge", Double.toString(RefitJob.RIDGE),
                "rounds", Integer.toString(RefitJob.ROUNDS)));
        parameters.putAll(alignment.parameters());
        return new Fit(
                NAME,
                evidence.supportsAlignment() ? Verdict.ALIGNED : Verdict.UNSUPPORTED,
                placed[0].sides(),
                new Findings(
                        parameters,
                        evidence.statistics(),
                        placed[0].convergence(),
                        withoutUnmatched(pairs, placed[0].sides()),
                        List.of(),
                        List.of()));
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

    private static Placed place(
            Sketch left,
            Sketch right,
            SharedFeatures shared,
            List<int[]> clusters,
            Consistency ofAll,
            long seed,
            Workspace workspace) {
        PrivatePopulations privates = PrivatePopulations.find(left, right, clusters, ofAll);
        Side first = Side.of(left, clusters.get(0), privates.left(), seed);
        Side second = Side.of(right, clusters.get(1), privates.right(), seed + 1);
        Consistency start = privates.count() == 0
                ? ofAll
                : Consistency.fit(
                        left.reduced().select(first.shared()),
                        right.reduced().select(second.shared()),
                        new SharedFeatures(
                                shared.names(),
                                shared.left().select(first.shared()),
                                shared.right().select(second.shared())));
        RefitJob.Maps maps =
                workspace.run(new RefitJob(first.landmarks(), second.landmarks(), start.left(), start.right()));
        int dimensions = maps.left().matrix().columns();
        LinearMap leftMap = widened(maps.left(), dimensions + privates.count());
        LinearMap rightMap = widened(maps.right(), dimensions + privates.count());
        return new Placed(
                List.of(
                        first.place(leftMap, rightMap.apply(second.landmarks()), dimensions),
                        second.place(
                                rightMap,
                                leftMap.apply(first.landmarks()),
                                dimensions + privates.left().size())),
                maps.convergence(),
                privates.count());
    }

    private static LinearMap widened(LinearMap map, int columns) {
        return new LinearMap(map.centre(), map.matrix().withColumns(columns));
    }

    /** One modality. Only its shared cells, those of no private population, take part in the fit. */
    private record Side(Dense reduced, int[] clusters, List<int[]> privates, int[] shared, Dense landmarks) {
        static Side of(Sketch sketch, int[] clusters, List<int[]> privates, long seed) {
            BitSet isPrivate = new BitSet();
            privates.forEach(members -> Arrays.stream(members).forEach(isPrivate::set));
            int[] shared = Indices.where(sketch.size(), cell -> !isPrivate.get(cell));
            Dense landmarks =
                    sketch.reduced().select(Indices.select(shared, Indices.draw(shared.length, LANDMARKS, seed)));
            return new Side(sketch.reduced(), clusters, privates, shared, landmarks);
        }

        /** A cell's confidence is its cosine to the furthest of its few nearest counterparts, and none if it is private. */
        SketchFit place(LinearMap map, Dense counterparts, int firstOwnAxis) {
            Dense places = map.apply(reduced);
            Neighbors nearest = NearestNeighbors.search(places, counterparts, COUNTERPARTS);
            Status[] statuses = new Status[places.rows()];
            float[] confidences = new float[places.rows()];
            for (int cell : shared) {
                statuses[cell] = Status.MATCHED;
                confidences[cell] = Math.max(0, 1 - nearest.squaredDistance(cell, nearest.k() - 1) / 2);
            }
            for (int population = 0; population < privates.size(); population++) {
                for (int cell : privates.get(population)) {
                    statuses[cell] = Status.UNMATCHED;
                    Dense place = places.slice(cell, cell + 1).scaled(PRIVATE_SPREAD);
                    place.set(0, firstOwnAxis + population, 1);
                    places.copyRow(cell, place.unitRows(), 0);
                }
            }
            return new SketchFit(places, map, clusters, statuses, confidences);
        }
    }
}
