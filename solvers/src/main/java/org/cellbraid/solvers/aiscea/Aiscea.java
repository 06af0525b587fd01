package org.cellbraid.solvers.aiscea;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.Parameter;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.intake.FeatureKind;
import org.cellbraid.solvers.jobs.Workspace;
import org.cellbraid.solvers.linked.Consistency;
import org.cellbraid.solvers.linked.Evidence;
import org.cellbraid.solvers.links.FeatureLinks;
import org.cellbraid.solvers.links.SharedFeatures;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.LinearMap;
import org.cellbraid.solvers.method.Findings;
import org.cellbraid.solvers.method.Fit;
import org.cellbraid.solvers.method.Method;
import org.cellbraid.solvers.method.Sketch;
import org.cellbraid.solvers.method.SketchFit;
import org.cellbraid.solvers.method.Verdict;
import org.cellbraid.solvers.pairing.ClusterAlignment;
import org.cellbraid.solvers.pairing.Pairing;
import org.cellbraid.solvers.transport.Convergence;

/** {@code --method aiscea}: scans clusterings for those that pair best, then matches cells inside each kept pair. */
public final class Aiscea implements Method {
    private static final Parameter LEAST_RESOLUTION = Parameter.number(
            "least-resolution", 0.01, 10, "aiscea: lowest Leiden resolution of the scan (default: 0.1).");
    private static final Parameter MOST_RESOLUTION = Parameter.number(
            "most-resolution", 0.01, 10, "aiscea: highest Leiden resolution of the scan (default: 1.5).");
    private static final Parameter RESOLUTIONS = Parameter.whole(
            "resolutions", 1, 100, "aiscea: evenly spaced resolutions tried on each side (default: 29).");
    private static final Parameter PROMOTER = Parameter.whole(
            "promoter",
            0,
            1_000_000,
            "aiscea: bases either side of a start site that count as its promoter (default: 2000).");
    private static final Parameter GRAPH_NEIGHBORS = Parameter.whole(
            "graph-neighbors", 1, 100, "aiscea: neighbours of a cell in the graphs that are matched (default: 10).");
    private static final Parameter LAMBDA = Parameter.number(
            "lambda", 0, 1000, "aiscea: weight of the cells' consistency against shared edges (default: 4).");
    public static final List<Parameter> PARAMETERS =
            List.of(LEAST_RESOLUTION, MOST_RESOLUTION, RESOLUTIONS, PROMOTER, GRAPH_NEIGHBORS, LAMBDA);

    private static final String NAME = "aiscea";

    @Override
    public Fit fit(List<Sketch> sketches, Settings settings, Workspace workspace) {
        if (sketches.size() != 2) {
            throw new BadInputException("--method aiscea aligns two modalities, but there are %d: use --method auto"
                    .formatted(sketches.size()));
        }
        int ranked = ClusterAlignment.ranksSecond(sketches.get(0), sketches.get(1)) ? 1 : 0;
        Sketch expressed = sketches.get(ranked);
        Sketch open = sketches.get(1 - ranked);
        SharedFeatures linked = FeatureLinks.between(expressed, open, settings)
                .orElseThrow(() -> new BadInputException(
                        "--method aiscea needs features that can be tied together, and %s and %s have none: use --method auto"
                                .formatted(expressed.source(), open.source())));
        int promoter = settings.whole(PROMOTER).orElse(2_000);
        SharedFeatures genes = hasPromoters(expressed, open, settings)
                ? Promoters.of(expressed, open, settings.annotation(), promoter)
                : linked;

        double[] resolutions = resolutions(settings);
        List<int[][]> scans = workspace.runAll(List.of(
                new ResolutionScan(expressed.reduced(), resolutions, settings.seed()),
                new ResolutionScan(open.reduced(), resolutions, settings.seed())));
        ClusterAlignment alignment = ClusterAlignment.from(settings);
        List<Pairing> all = alignment.pair(
                new ClusterAlignment.Clustered(expressed.modality(), genes.left(), List.of(scans.get(0))),
                new ClusterAlignment.Clustered(open.modality(), genes.right(), List.of(scans.get(1))),
                workspace);
        Consistency consistency = Consistency.fit(expressed.reduced(), open.reduced(), linked);
        // The best of hundreds of combinations may keep a pair by chance, which the test of all genes at once does not.
        Evidence evidence = Evidence.test(consistency, settings.seed(), workspace);
        CellMatchingJob cells = new CellMatchingJob(
                cells(expressed, consistency.left()),
                cells(open, consistency.right()),
                settings.whole(GRAPH_NEIGHBORS).orElse(10),
                settings.number(LAMBDA).orElse(4.0));
        Pairing best = ResolutionChoice.best(
                all, cells.left().consistent(), cells.right().consistent());
        Pairing pairing = evidence.supportsAlignment() ? best : best.withNoneKept();
        boolean supported = pairing.kept().length > 0;
        List<SketchFit> fits = List.of(
                SketchFit.unsupported(pairing.expressed().clusterOf()),
                SketchFit.unsupported(pairing.open().clusterOf()));
        List<Convergence> convergence = List.of();
        if (supported) {
            Partners partners = new Partners(pairing, cells, workspace);
            fits = partners.embed();
            convergence = partners.convergence();
        }

        Map<String, String> parameters = parameters(pairing, resolutions, cells);
        parameters.putAll(alignment.parameters());
        parameters.put("shared_features", Integer.toString(genes.names().size()));
        parameters.put("promoter", Integer.toString(promoter));
        Map<String, Double> statistics = evidence.statistics();
        statistics.putAll(Map.of("alignment_ratio", pairing.ratio(), "kept_pairs", (double) pairing.kept().length));
        return new Fit(
                NAME,
                supported ? Verdict.ALIGNED : Verdict.UNSUPPORTED,
                List.of(fits.get(ranked), fits.get(1 - ranked)),
                new Findings(
                        parameters,
                        statistics,
                        convergence,
                        pairing.clusterPairs(sketches.get(0).modality(), genes.names()),
                        List.of(),
                        List.of()));
    }

    private static boolean hasPromoters(Sketch expressed, Sketch open, Settings settings) {
        return expressed.kind() == FeatureKind.GENES
                && open.kind() == FeatureKind.PEAKS
                && !settings.annotation().genes().isEmpty();
    }

    private static Map<String, String> parameters(Pairing pairing, double[] resolutions, CellMatchingJob cells) {
        Map<String, String> parameters = new TreeMap<>();
        for (Pairing.Side side : List.of(pairing.expressed(), pairing.open())) {
            parameters.put("resolution_" + side.modality(), Float.toString((float) resolutions[side.clustering()]));
        }
        parameters.put("resolutions", Integer.toString(resolutions.length));
        parameters.put("graph_neighbors", Integer.toString(cells.neighbors()));
        parameters.put("lambda", Double.toString(cells.lambda()));
        return parameters;
    }

    private static double[] resolutions(Settings settings) {
        double least = settings.number(LEAST_RESOLUTION).orElse(0.1);
        double most = settings.number(MOST_RESOLUTION).orElse(1.5);
        if (least > most) {
            throw new BadInputException(
                    "--least-resolution (%s) must not exceed --most-resolution (%s)".formatted(least, most));
        }
        double[] resolutions = new double[settings.whole(RESOLUTIONS).orElse(29)];
        Arrays.setAll(resolutions, i -> most - (most - least) * i / Math.max(1, resolutions.length - 1));
        return resolutions;
    }

    private static CellMatchingJob.Cells cells(Sketch sketch, LinearMap consistent) {
        return new CellMatchingJob.Cells(
                Indices.all(sketch.size()), sketch.reduced().unitRows(), consistent.apply(sketch.reduced()));
    }
}
