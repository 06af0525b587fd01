package org.cellbraid.solvers.embedding;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cellbraid.solvers.geometry.Landmarks;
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

/** Modalities in one space, to which more are joined one at a time. */
public final class Braid {
    private static final int NEIGHBORS = 10;

    private final List<Sketch> sketches;
    private final Map<Integer, SketchFit> placed = new TreeMap<>();
    private final Map<String, Fit> pairs = new LinkedHashMap<>();

    public Braid(List<Sketch> sketches) {
        this.sketches = sketches;
    }

    public boolean holds(int modality) {
        return placed.containsKey(modality);
    }

    /** Joins the fit of two modalities that is in a space of its own. After the first, the partner is held already. */
    public void join(int partner, int newcomer, Fit pair) {
        SketchFit held = placed.get(partner);
        SketchFit arriving = pair.modalities().get(1);
        if (held != null && held.embedding().columns() > 0 && pair.verdict() != Verdict.UNSUPPORTED) {
            Dense places = NearestNeighbors.search(
                            arriving.embedding(), pair.modalities().get(0).embedding(), NEIGHBORS)
                    .weights(held.embedding().rows())
                    .times(held.embedding());
            arriving = new SketchFit(
                    withUnmatchedApart(places, arriving),
                    null,
                    arriving.clusters(),
                    arriving.statuses(),
                    arriving.confidences());
            int columns = arriving.embedding().columns();
            placed.replaceAll((modality, fit) -> widened(fit, columns));
        }
        add(
                partner,
                newcomer,
                new Fit(pair.method(), pair.verdict(), List.of(pair.modalities().get(0), arriving), pair.findings()));
    }

    /** Adds the fit of two modalities in which the newcomer is in the common space already. */
    public void add(int partner, int newcomer, Fit pair) {
        pairs.put(
                sketches.get(partner).modality() + "-" + sketches.get(newcomer).modality(), pair);
        placed.merge(partner, pair.modalities().get(0), Braid::withBothStatuses);
        placed.put(newcomer, pair.modalities().get(1));
    }

    /** The verdict is the worst of the pairs'. Where there are several, each one's figures carry its name. */
    public Fit fit(List<String> warnings) {
        Verdict verdict = pairs.values().stream()
                .map(Fit::verdict)
                .max(Comparator.naturalOrder())
                .orElseThrow();
        Map<String, String> parameters = new TreeMap<>();
        Map<String, Double> evidence = new TreeMap<>();
        pairs.forEach((name, pair) -> {
            String prefix = pairs.size() > 1 ? name + "." : "";
            pair.findings().parameters().forEach((key, value) -> parameters.put(prefix + key, value));
            pair.findings().evidence().forEach((key, value) -> evidence.put(prefix + key, value));
            evidence.merge(
                    "ratio", Objects.requireNonNull(pair.findings().evidence().get("ratio")), Math::min);
        });
        return new Fit(
                pairs.values().stream().map(Fit::method).distinct().collect(Collectors.joining("+")),
                verdict,
                placed.values().stream()
                        .map(fit -> verdict == Verdict.UNSUPPORTED ? SketchFit.unsupported(fit.clusters()) : fit)
                        .toList(),
                new Findings(
                        parameters,
                        evidence,
                        all(Findings::convergence),
                        all(Findings::clusterPairs),
                        all(Findings::readings),
                        Stream.concat(warnings.stream(), all(Findings::warnings).stream())
                                .toList()));
    }

    private <T> List<T> all(Function<Findings, List<T>> part) {
        return pairs.values().stream()
                .flatMap(pair -> part.apply(pair.findings()).stream())
                .toList();
    }

    /** Unmatched cells leave the common columns for new ones, in which they keep their own structure. */
    private static Dense withUnmatchedApart(Dense places, SketchFit own) {
        int[] unmatched = Indices.where(places.rows(), cell -> own.statuses()[cell] == Status.UNMATCHED);
        if (unmatched.length == 0) {
            return places;
        }
        int added = 3;
        Dense structure = Landmarks.principal(own.embedding().select(unmatched).centred(), added);
        float offset = (float) (3 * places.centred().norm() / Math.sqrt(places.rows()));
        Dense widened = places.withColumns(places.columns() + added + 1);
        for (int i = 0; i < unmatched.length; i++) {
            for (int column = 0; column <= added; column++) {
                widened.set(
                        unmatched[i], places.columns() + column, column < added ? structure.get(i, column) : offset);
            }
        }
        return widened;
    }

    private static SketchFit widened(SketchFit fit, int columns) {
        LinearMap map = fit.map();
        return new SketchFit(
                fit.embedding().withColumns(columns),
                map == null ? null : new LinearMap(map.centre(), map.matrix().withColumns(columns)),
                fit.clusters(),
                fit.statuses(),
                fit.confidences());
    }

    /** A cell is matched if any pair matches it, unless a pair is in doubt about it. */
    private static SketchFit withBothStatuses(SketchFit held, SketchFit other) {
        Status[] statuses = held.statuses().clone();
        float[] confidences = held.confidences().clone();
        LinearMap map = held.map();
        for (int cell = 0; cell < statuses.length; cell++) {
            Status status = other.statuses()[cell];
            if (status == Status.AMBIGUOUS || (statuses[cell] == Status.UNMATCHED && status == Status.MATCHED)) {
                // The map would take the cells around this one away from the place that it was given as unmatched.
                map = statuses[cell] == Status.UNMATCHED ? null : map;
                statuses[cell] = status;
                confidences[cell] = other.confidences()[cell];
            }
        }
        return new SketchFit(held.embedding(), map, held.clusters(), statuses, confidences);
    }
}
