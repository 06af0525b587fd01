package org.cellbraid.solvers.geometry;

import java.util.List;
import java.util.Map;
import org.cellbraid.solvers.cluster.ClusterJob;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.jobs.Workspace;
import org.cellbraid.solvers.method.Findings;
import org.cellbraid.solvers.method.Fit;
import org.cellbraid.solvers.method.Sketch;
import org.cellbraid.solvers.method.SketchFit;
import org.cellbraid.solvers.method.Verdict;

/** Two sketches made ready for transport, and surveyed. */
public record SurveyedPair(Side left, Side right, Survey survey) {
    /** One sketch with its reported clusters and its landmarks. */
    public record Side(Sketch sketch, int[] clusters, Landmarks landmarks, Cloud cloud) {}

    public static SurveyedPair of(Sketch left, Sketch right, Settings settings, Workspace workspace) {
        long seed = settings.seed();
        List<int[]> clusters = workspace.runAll(List.of(ClusterJob.of(left, seed), ClusterJob.of(right, seed)));
        Landmarks here = Landmarks.of(left.reduced(), seed);
        Landmarks there = Landmarks.of(right.reduced(), seed);
        List<Cloud> clouds = Hints.clouds(left, here, right, there, settings);
        Side one = new Side(left, clusters.get(0), here, clouds.get(0));
        Side other = new Side(right, clusters.get(1), there, clouds.get(1));
        return new SurveyedPair(one, other, Survey.of(one, other, seed, workspace));
    }

    /** The result if this survey, or that of another modality, does not support an alignment. */
    public Fit unsupported(String method) {
        String warning = "%s and %s fit each other no better than shuffled input does"
                .formatted(left.sketch().modality(), right.sketch().modality());
        return new Fit(
                method,
                Verdict.UNSUPPORTED,
                List.of(SketchFit.unsupported(left.clusters()), SketchFit.unsupported(right.clusters())),
                new Findings(
                        Map.of(),
                        Map.of("ratio", survey.ratio()),
                        List.of(),
                        List.of(),
                        List.of(),
                        survey.supportsAlignment() ? List.of() : List.of(warning)));
    }
}
