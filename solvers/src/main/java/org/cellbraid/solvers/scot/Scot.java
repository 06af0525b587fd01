package org.cellbraid.solvers.scot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.cellbraid.solvers.embedding.Braid;
import org.cellbraid.solvers.geometry.Hints;
import org.cellbraid.solvers.geometry.Judgement;
import org.cellbraid.solvers.geometry.Landmarks;
import org.cellbraid.solvers.geometry.SurveyedPair;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.Parameter;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.jobs.Workspace;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.method.Fit;
import org.cellbraid.solvers.method.Method;
import org.cellbraid.solvers.method.Sketch;

/**
 * SCOTv2 (Demetci, Santorella, Chakravarthy, Sandstede and Singh 2022, section 2): every modality is coupled with an
 * anchor by unbalanced Gromov-Wasserstein transport, and then projected onto it or embedded with it.
 */
public final class Scot implements Method {
    public static final Parameter K =
            Parameter.whole("k", 2, 1_000, "scot: neighbours in each graph (default: self-tuned).");
    public static final Parameter EPSILON =
            Parameter.number("epsilon", 1e-5, 10, "scot: weight of the entropy (default: self-tuned).");
    public static final Parameter RHO = Parameter.number(
            "rho",
            1e-3,
            Double.POSITIVE_INFINITY,
            "scot: price of changing a cell's mass; Infinity is balanced (default: self-tuned).");
    public static final Parameter ANCHOR = Parameter.text(
            "anchor",
            "MODALITY",
            "scot: the modality that the others are aligned to (default: the one its graph reflects best).");
    public static final Parameter PROJECTION = Parameter.choice(
            "projection",
            List.of("barycentric", "embedding"),
            "scot: onto the anchor, or into a joint t-SNE (default: barycentric).");
    public static final Parameter DIMENSIONS =
            Parameter.whole("dimensions", 1, 32, "scot: dimensions of the joint t-SNE (default: 3).");
    public static final Parameter BETA =
            Parameter.number("beta", 1e-6, 1e6, "scot: weight of the alignment in the joint t-SNE (default: 1).");
    public static final List<Parameter> PARAMETERS = List.of(K, EPSILON, RHO, ANCHOR, PROJECTION, DIMENSIONS, BETA);

    private static final String NAME = "scot";
    private static final List<Double> EPSILONS = List.of(1e-2, 5e-3, 3e-3, 1e-3);
    private static final List<Double> RHOS = List.of(0.01, 0.1, 1.0, 10.0);

    @Override
    public Fit fit(List<Sketch> sketches, Settings settings, Workspace workspace) {
        List<String> warnings = new ArrayList<>(Hints.check(sketches, settings));
        List<Neighborhood> graphs =
                sketches.stream().map(sketch -> neighborhood(sketch, settings)).toList();
        int anchor = anchor(sketches, graphs, settings);
        int[] others = Indices.where(sketches.size(), modality -> modality != anchor);
        List<SurveyedPair> pairs = Arrays.stream(others)
                .mapToObj(other -> SurveyedPair.of(sketches.get(anchor), sketches.get(other), settings, workspace))
                .toList();
        Braid braid = new Braid(sketches);
        if (!pairs.stream().allMatch(pair -> pair.survey().supportsAlignment())) {
            for (int i = 0; i < others.length; i++) {
                braid.add(anchor, others[i], pairs.get(i).unsupported(NAME));
            }
            return braid.fit(warnings);
        }
        List<CouplingJob.Coupled> coupled = workspace.runAll(IntStream.range(0, others.length)
                .mapToObj(i -> new CouplingJob(
                        pairs.get(i).left().cloud(),
                        graphs.get(anchor).k(),
                        pairs.get(i).right().cloud(),
                        graphs.get(others[i]).k(),
                        settings.number(EPSILON).map(List::of).orElse(EPSILONS),
                        settings.number(RHO).map(List::of).orElse(RHOS),
                        settings.seed()))
                .toList());
        Projection projection = Projection.chosenBy(settings);
        warnings.addAll(projection.warnings(settings));
        List<Dense> places = projection.places(
                pairs, coupled.stream().map(each -> each.solution().coupling()).toList(), workspace);
        for (int i = 0; i < others.length; i++) {
            Map<String, String> parameters = new TreeMap<>(projection.parameters());
            parameters.put(ANCHOR.name(), sketches.get(anchor).modality());
            parameters.put("anchor_k", Integer.toString(graphs.get(anchor).k()));
            parameters.put(K.name(), Integer.toString(graphs.get(others[i]).k()));
            parameters.put(EPSILON.name(), Double.toString(coupled.get(i).epsilon()));
            parameters.put(RHO.name(), Double.toString(coupled.get(i).rho()));
            braid.add(
                    anchor,
                    others[i],
                    new Judgement(pairs.get(i), coupled.get(i).solution())
                            .fit(NAME, places.get(0), places.get(i + 1), parameters));
        }
        return braid.fit(warnings);
    }

    private static Neighborhood neighborhood(Sketch sketch, Settings settings) {
        Dense points = Landmarks.of(sketch.reduced(), settings.seed()).points();
        Optional<Integer> k = settings.whole(K);
        if (k.isPresent() && k.get() >= points.rows()) {
            throw new BadInputException(
                    "--k %d is too many for the %d cells of %s".formatted(k.get(), points.rows(), sketch.source()));
        }
        return k.map(given -> Neighborhood.at(points, given)).orElseGet(() -> Neighborhood.best(points));
    }

    private static int anchor(List<Sketch> sketches, List<Neighborhood> graphs, Settings settings) {
        List<String> names = sketches.stream().map(Sketch::modality).toList();
        Optional<String> given = settings.text(ANCHOR).map(name -> name.toLowerCase(Locale.ROOT));
        if (given.isPresent() && !names.contains(given.get())) {
            throw new BadInputException(
                    "--anchor %s is none of the modalities: %s".formatted(given.get(), String.join(", ", names)));
        }
        return given.map(names::indexOf)
                .orElseGet(
                        () -> Indices.ofLeast(names.size(), i -> -graphs.get(i).correlation()));
    }
}
