package org.cellbraid.solvers.pairing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cellbraid.solvers.input.Parameter;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.intake.FeatureKind;
import org.cellbraid.solvers.jobs.Workspace;
import org.cellbraid.solvers.markers.MarkerJob;
import org.cellbraid.solvers.markers.Markers;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.method.ClusterPair;
import org.cellbraid.solvers.method.Sketch;

/**
 * Section 2.3 of AIscEA: markers, ranked similarity, assignment and permutation tests.
 *
 * @param markerP the greatest adjusted p-value of a marker
 * @param pairP the greatest p-value, in both tests, of a kept pair
 */
public record ClusterAlignment(double markerP, double rankExponent, int permutations, double pairP, long seed) {
    private static final Parameter MARKER_P =
            Parameter.number("marker-p", 0, 1, "Greatest adjusted p-value of a cluster's marker (default: 0.01).");
    private static final Parameter RANK_EXPONENT = Parameter.number(
            "rank-exponent", 0, 4, "A marker adds 1 / rank^X to the score of two clusters (default: 2).");
    private static final Parameter PERMUTATIONS =
            Parameter.whole("permutations", 100, 100_000, "Draws in each test of a cluster pair (default: 1000).");
    private static final Parameter PAIR_P =
            Parameter.number("pair-p", 0, 1, "Greatest p-value of a kept cluster pair (default: 0.01).");
    public static final List<Parameter> PARAMETERS = List.of(MARKER_P, RANK_EXPONENT, PERMUTATIONS, PAIR_P);

    /** Draws are cut into jobs by seed, whatever the number of workers. */
    private static final int PERMUTATION_JOBS = 4;

    /**
     * The assignment gives a cluster the best of many partners, and each is a chance to pass by luck. Beyond this many,
     * the limit of the shuffled-gene test falls in step, which holds chance pairs below three times the nominal rate.
     */
    private static final double FREE_CANDIDATES = 3;

    /** One modality's cells on the shared features, and the clusterings of them to try. */
    public record Clustered(String modality, SparseRows features, List<int[]> clusterings) {}

    public static ClusterAlignment from(Settings settings) {
        return new ClusterAlignment(
                settings.number(MARKER_P).orElse(0.01),
                settings.number(RANK_EXPONENT).orElse(2.0),
                settings.whole(PERMUTATIONS).orElse(1000),
                settings.number(PAIR_P).orElse(0.01),
                settings.seed());
    }

    /** Whether the second sketch is the one whose markers are ranked: that of genes, and else the first. */
    public static boolean ranksSecond(Sketch first, Sketch second) {
        return first.kind() != FeatureKind.GENES && second.kind() == FeatureKind.GENES;
    }

    public Map<String, String> parameters() {
        return Map.of(
                "marker_p", Double.toString(markerP),
                "rank_exponent", Double.toString(rankExponent),
                "permutations", Integer.toString(permutations),
                "pair_p", Double.toString(pairP));
    }

    /** A pairing for every combination of the two sides' clusterings. */
    public List<Pairing> pair(Clustered expressed, Clustered open, Workspace workspace) {
        List<Markers[]> markers = workspace.runAll(List.of(
                MarkerJob.of(expressed.features(), expressed.clusterings(), markerP, seed),
                MarkerJob.of(open.features(), open.clusterings(), markerP, seed)));
        RankedSimilarity similarity = RankedSimilarity.of(expressed.features().columns(), rankExponent);
        ScoringJob.Assigned[] assigned = workspace.run(new ScoringJob(markers.get(0), markers.get(1), similarity));
        List<PermutationJob> jobs = new ArrayList<>();
        for (int job = 0; job < PERMUTATION_JOBS; job++) {
            jobs.add(new PermutationJob(
                    assigned, similarity, (permutations + job) / PERMUTATION_JOBS, seed * PERMUTATION_JOBS + job));
        }
        List<PermutationJob.Exceedances[]> shares = workspace.runAll(jobs);
        int columns = open.clusterings().size();
        List<Pairing> pairings = new ArrayList<>();
        for (int i = 0; i < assigned.length; i++) {
            pairings.add(new Pairing(
                    side(expressed, markers.get(0), i / columns),
                    side(open, markers.get(1), i % columns),
                    assigned[i].scores(),
                    assigned[i].partners(),
                    tests(assigned[i], shares, i)));
        }
        return pairings;
    }

    private static Pairing.Side side(Clustered cells, Markers[] markers, int clustering) {
        return new Pairing.Side(
                cells.modality(), clustering, cells.clusterings().get(clustering), markers[clustering]);
    }

    /** Every shuffle reaches a score of zero, so such a pair has a p-value of one and is never kept. */
    private Map<Integer, ClusterPair.PairTest> tests(
            ScoringJob.Assigned assigned, List<PermutationJob.Exceedances[]> shares, int assignment) {
        int[] partners = assigned.partners();
        int candidates = Math.max(assigned.scores().rows(), assigned.scores().columns());
        double shuffledLimit =
                Math.min(pairP, Math.max(pairP * FREE_CANDIDATES / candidates, 1.0 / (1 + permutations)));
        Map<Integer, ClusterPair.PairTest> tests = new HashMap<>();
        for (int row = 0; row < partners.length; row++) {
            double byAssignment = 1;
            double byShuffledGenes = 1;
            for (PermutationJob.Exceedances[] share : shares) {
                byAssignment += share[assignment].byAssignment()[row];
                byShuffledGenes += share[assignment].byShuffledGenes()[row];
            }
            byAssignment /= 1 + permutations;
            byShuffledGenes /= 1 + permutations;
            if (partners[row] >= 0) {
                boolean kept = byAssignment <= pairP && byShuffledGenes <= shuffledLimit && byShuffledGenes < 1;
                tests.put(row, new ClusterPair.PairTest(byAssignment, byShuffledGenes, kept));
            }
        }
        return tests;
    }
}
