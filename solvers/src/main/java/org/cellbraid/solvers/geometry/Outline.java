package org.cellbraid.solvers.geometry;

import java.util.Arrays;
import java.util.Set;
import java.util.stream.IntStream;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.neighbors.KMeans;
import org.cellbraid.solvers.neighbors.NearestNeighbors;
import org.cellbraid.solvers.transport.Couplings;
import org.cellbraid.solvers.transport.Sinkhorn;

/**
 * A cloud as a few dozen weighted groups, small enough to be aligned from many starts.
 *
 * @param groupOf each point's group, or -1 for a point that is left out
 * @param populationOf each group's population
 * @param discrete see {@link GraphPopulations}
 * @param weights each group's share of the points; a group that is left out keeps its place, with next to no weight
 * @param hops mean graph distances between the groups
 * @param straight mean Euclidean distances, which unlike hops do not depend on a few cells that bridge populations
 * @param centres the groups' mean positions and hints
 */
public record Outline(
        int[] groupOf,
        int[] populationOf,
        boolean discrete,
        float[] weights,
        Dense hops,
        Dense straight,
        Cloud centres) {
    private static final int GROUPS = 48;
    private static final int ROUNDS = 10;
    private static final float ABSENT = 1e-9f;
    private static final double REMNANT = 0.2;

    static Outline of(Cloud cloud, long seed) {
        return ofHopsAlone(cloud, seed).withStraight(cloud);
    }

    /** Without the straight distances, which a fit to shuffled input does not use. */
    static Outline ofHopsAlone(Cloud cloud, long seed) {
        GraphPopulations populations = GraphPopulations.of(cloud.points(), seed);
        int[][] members = Indices.groups(populations.of());
        int[] quotas = new int[members.length];
        int groups = Math.max(Math.min(GROUPS, cloud.size() / 3), members.length);
        for (int group = 0; group < groups; group++) {
            quotas[Indices.ofLeast(quotas.length, i -> (double) quotas[i] / members[i].length)]++;
        }
        int[] groupOf = new int[cloud.size()];
        int[] populationOf = new int[groups];
        for (int population = 0, first = 0; population < members.length; first += quotas[population++]) {
            int[] within = KMeans.fit(cloud.points().select(members[population]), quotas[population], ROUNDS, seed)
                    .groupOf();
            for (int i = 0; i < within.length; i++) {
                groupOf[members[population][i]] = first + within[i];
            }
            Arrays.fill(populationOf, first, first + quotas[population], population);
        }
        return measure(cloud, groupOf, populationOf, populations.discrete());
    }

    /** The outline of the same cloud as if it had never held these populations. */
    Outline without(Cloud cloud, Set<Integer> populations) {
        int[] remaining = Arrays.stream(groupOf)
                .map(group -> group < 0 || populations.contains(populationOf[group]) ? -1 : group)
                .toArray();
        return Arrays.equals(remaining, groupOf)
                ? this
                : measure(cloud, remaining, populationOf, discrete).withStraight(cloud);
    }

    private static Outline measure(Cloud cloud, int[] groupOf, int[] populationOf, boolean discrete) {
        int[] present = Indices.where(groupOf.length, point -> groupOf[point] >= 0);
        Cloud kept = cloud.select(present);
        int[] groups = Indices.select(groupOf, present);
        SparseRows means = Groups.means(groups, populationOf.length);
        float[] weights = Groups.totals(groups, populationOf.length, Sinkhorn.uniform(present.length));
        for (int group = 0; group < weights.length; group++) {
            weights[group] = Math.max(weights[group], ABSENT);
        }
        return new Outline(
                groupOf,
                populationOf,
                discrete,
                weights,
                Couplings.between(means, HopDistances.atSeveralScales(kept.points()), means),
                Dense.zeros(0, 0),
                new Cloud(means.times(kept.points()), means.times(kept.hints())));
    }

    private Outline withStraight(Cloud cloud) {
        int[] present = Indices.where(groupOf.length, point -> groupOf[point] >= 0);
        Dense points = cloud.points().select(present);
        Dense smoothed = NearestNeighbors.search(points, points, GraphPopulations.neighborsAmong(points))
                .weights(points.rows())
                .times(points);
        SparseRows means = Groups.means(Indices.select(groupOf, present), groups());
        Dense distances = Couplings.between(means, HopDistances.straight(smoothed), means);
        return new Outline(groupOf, populationOf, discrete, weights, hops, distances, centres);
    }

    /** The same with all populations equally abundant. */
    Outline evened() {
        float[] sizes = byPopulation(weights);
        float[] even = weights.clone();
        for (int group = 0; group < even.length; group++) {
            even[group] /= even[group] > ABSENT ? sizes[populationOf[group]] : 1;
        }
        return new Outline(groupOf, populationOf, discrete, Couplings.normalised(even), hops, straight, centres);
    }

    /** Whether these populations hold nearly all of a group that the user says both sides have. */
    boolean losesAHintedGroup(Set<Integer> populations) {
        float[] remaining = weights.clone();
        Arrays.stream(Indices.where(groups(), group -> populations.contains(populationOf[group])))
                .forEach(group -> remaining[group] = 0);
        float[] before = centres.hints().weightedRowSum(weights);
        float[] after = centres.hints().weightedRowSum(remaining);
        return IntStream.range(0, before.length).anyMatch(hinted -> after[hinted] < REMNANT * before[hinted]);
    }

    float stretch() {
        return HopDistances.stretchFor(hops, weights);
    }

    Dense stretchedHops() {
        return HopDistances.stretched(hops, stretch());
    }

    int groups() {
        return weights.length;
    }

    int populations() {
        return Groups.count(populationOf);
    }

    /** Groups by points. */
    SparseRows members() {
        return Groups.sums(groupOf, groups());
    }

    /** The mass that a coupling of groups moves between populations. */
    Dense flowsTo(Outline target, Dense coupling) {
        return Couplings.between(
                Groups.sums(populationOf, populations()),
                coupling,
                Groups.sums(target.populationOf, target.populations()));
    }

    /** Each population's total of a value that the groups have. */
    float[] byPopulation(float[] values) {
        return Groups.totals(populationOf, populations(), values);
    }
}
