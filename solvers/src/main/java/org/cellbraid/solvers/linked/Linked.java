package org.cellbraid.solvers.linked;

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
import org.cellbraid.solvers.method.Findings;
import org.cellbraid.solvers.method.Fit;
import org.cellbraid.solvers.method.Sketch;
import org.cellbraid.solvers.method.SketchFit;
import org.cellbraid.solvers.method.Status;
import org.cellbraid.solvers.method.Verdict;
import org.cellbraid.solvers.neighbors.NearestNeighbors;
import org.cellbraid.solvers.neighbors.Neighbors;
import org.cellbraid.solvers.transport.Convergence;

/** Aligns two modalities through the features that they share. The model is one small linear map for each. */
public final class Linked {
    public static final List<Parameter> PARAMETERS = List.of();

    private static final String NAME = "linked";
    private static final int LANDMARKS = 2_500;
    private static final int COUNTERPARTS = 5;

    private Linked() {}

    public static Fit fit(Sketch left, Sketch right, SharedFeatures shared, Settings settings, Workspace workspace) {
        long seed = settings.seed();
        List<int[]> clusters = workspace.runAll(List.of(ClusterJob.of(left, seed), ClusterJob.of(right, seed)));
        Consistency consistency = Consistency.fit(left.reduced(), right.reduced(), shared);
        Evidence evidence = Evidence.test(consistency, seed, workspace);
        if (!evidence.supportsAlignment()) {
            return new Fit(
                    NAME,
                    Verdict.UNSUPPORTED,
                    clusters.stream().map(SketchFit::unsupported).toList(),
                    findings(shared, evidence, List.of()));
        }
        RefitJob.Maps maps = workspace.run(new RefitJob(
                landmarks(left, seed), landmarks(right, seed + 1), consistency.left(), consistency.right()));
        Dense leftPlaces = maps.left().apply(left.reduced());
        Dense rightPlaces = maps.right().apply(right.reduced());
        return new Fit(
                NAME,
                Verdict.ALIGNED,
                List.of(
                        matched(leftPlaces, maps.left(), clusters.get(0), rightPlaces),
                        matched(rightPlaces, maps.right(), clusters.get(1), leftPlaces)),
                findings(shared, evidence, maps.convergence()));
    }

    private static Dense landmarks(Sketch sketch, long seed) {
        return sketch.reduced().select(Indices.draw(sketch.size(), LANDMARKS, seed));
    }

    /** A cell's confidence is its cosine to the furthest of its few nearest counterparts. */
    private static SketchFit matched(Dense places, LinearMap map, int[] clusters, Dense counterparts) {
        Neighbors nearest = NearestNeighbors.search(places, counterparts, COUNTERPARTS);
        Status[] statuses = new Status[places.rows()];
        float[] confidences = new float[places.rows()];
        for (int cell = 0; cell < places.rows(); cell++) {
            statuses[cell] = Status.MATCHED;
            confidences[cell] = Math.max(0, 1 - nearest.squaredDistance(cell, nearest.k() - 1) / 2);
        }
        return new SketchFit(places, map, clusters, statuses, confidences);
    }

    private static Findings findings(SharedFeatures shared, Evidence evidence, List<Convergence> convergence) {
        Map<String, String> parameters = new TreeMap<>(Map.of(
                "shared_features", Integer.toString(shared.names().size()),
                "landmarks", Integer.toString(LANDMARKS),
                "epsilon", Double.toString(RefitJob.EPSILON),
                "rho", Double.toString(RefitJob.RHO),
                "ridge", Double.toString(RefitJob.RIDGE),
                "rounds", Integer.toString(RefitJob.ROUNDS)));
        return new Findings(
                parameters,
                new TreeMap<>(Map.of("ratio", evidence.ratio(), "p", evidence.p())),
                convergence,
                List.of(),
                List.of(),
                List.of());
    }
}
