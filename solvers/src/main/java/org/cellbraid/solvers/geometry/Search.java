package org.cellbraid.solvers.geometry;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.parallel.Parallel;
import org.cellbraid.solvers.transport.Couplings;
import org.cellbraid.solvers.transport.Distances;
import org.cellbraid.solvers.transport.GromovWasserstein;
import org.jspecify.annotations.Nullable;

/** Finds the local optima of transport between two outlines, which mirror images make many. */
final class Search {
    static final double EPSILON = 0.003;

    private static final int STARTS = 64;
    private static final int FIRST_STEPS = 6;
    private static final int FINALISTS = 12;
    private static final int STEPS = 40;
    private static final int SWEEPS = 8;
    private static final double TOLERANCE = 0.003;
    private static final double START_WIDTH = 0.02;

    /** Readings that are nearer than this are one. */
    private static final double DISTINCT = 0.12;

    private final Outline left;
    private final Outline right;
    private final GromovWasserstein.Problem problem;

    private Search(Outline left, Outline right, Function<Outline, Dense> distances, @Nullable Dense cost) {
        this.left = left;
        this.right = right;
        problem = new GromovWasserstein.Problem(
                Distances.exact(distances.apply(left)),
                Distances.exact(distances.apply(right)),
                left.weights(),
                right.weights(),
                cost);
    }

    static Search byHops(Outline left, Outline right) {
        return new Search(left, right, Outline::stretchedHops, left.centres().costTo(right.centres()));
    }

    static Search byBothDistances(Outline left, Outline right) {
        return new Search(left, right, Search::bothDistances, left.centres().costTo(right.centres()));
    }

    /** The distortion that the best reading explains over what it leaves. Hints play no part. */
    static double oddsOfFit(Outline left, Outline right, double rho, long seed) {
        Search search = new Search(left, right, Outline::hops, null);
        double remaining = GromovWasserstein.distortion(
                search.problem, search.readings(rho, seed).get(0).coupling());
        double all =
                GromovWasserstein.distortion(search.problem, Couplings.independent(left.weights(), right.weights()));
        return Math.max(all - remaining, 0) / Math.max(remaining, 1e-6);
    }

    /** Distinct readings, the best first. */
    List<Reading> readings(double rho, long seed) {
        int[] lefts = drawGroups(left, new SplittableRandom(seed));
        int[] rights = drawGroups(right, new SplittableRandom(seed + 1));
        List<Reading> finalists =
                distinct(Parallel.map(STARTS, i -> descend(pairing(lefts[i], rights[i]), rho, FIRST_STEPS)));
        List<Reading> optima = distinct(Parallel.map(finalists.size(), i -> from(finalists.get(i), rho)));
        double best = optima.get(0).objective();
        return optima.stream()
                .map(reading -> reading.withGap(gap(reading.objective(), best)))
                .toList();
    }

    /** Where a reading settles under another rho. */
    Reading from(Reading reading, double rho) {
        return descend(reading.coupling(), rho, STEPS);
    }

    boolean differ(Reading one, Reading other) {
        return one.distanceFrom(other, left, right) > DISTINCT;
    }

    static double gap(double objective, double best) {
        return (objective - best) / Math.max(best, 1e-6);
    }

    private Reading descend(Dense start, double rho, int steps) {
        GromovWasserstein.Solution solution =
                new GromovWasserstein(EPSILON, rho, steps, SWEEPS, TOLERANCE).solve(problem, start);
        return new Reading(solution.coupling(), solution.terms().objective(EPSILON, rho), 0);
    }

    private List<Reading> distinct(List<Reading> readings) {
        List<Reading> kept = new ArrayList<>();
        for (int i :
                Indices.sortedBy(readings.size(), each -> readings.get(each).objective())) {
            if (kept.size() < FINALISTS && kept.stream().allMatch(other -> differ(other, readings.get(i)))) {
                kept.add(readings.get(i));
            }
        }
        return kept;
    }

    /** Supposes that two groups correspond, and pairs the others by their distances from them. */
    private Dense pairing(int here, int there) {
        Dense start = Couplings.independent(left.weights(), right.weights());
        for (int i = 0; i < left.groups(); i++) {
            for (int j = 0; j < right.groups(); j++) {
                double difference = left.hops().get(here, i) - right.hops().get(there, j);
                start.set(
                        i, j, start.get(i, j) * (float) Math.exp(-Math.min(20, difference * difference / START_WIDTH)));
            }
        }
        return new Dense(start.rows(), start.columns(), Couplings.normalised(start.values()));
    }

    /** Every group that has cells comes up in turn. */
    private static int[] drawGroups(Outline outline, SplittableRandom random) {
        int[] present = Arrays.stream(outline.groupOf())
                .filter(group -> group >= 0)
                .distinct()
                .toArray();
        return Arrays.stream(Indices.shuffled(STARTS, random))
                .map(i -> present[i % present.length])
                .toArray();
    }

    private static Dense bothDistances(Outline outline) {
        Dense mean = outline.hops().scaled(0.5f);
        mean.addInPlace(0.5f, outline.straight());
        return mean;
    }
}
