package org.cellbraid.solvers.linked;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.parallel.Parallel;

/**
 * One modality's cells in groups that stand apart from one another. A clustering at one resolution may cut through a
 * continuum and may lump two relatives, so clusters are split where they have a gap and joined where they have none.
 *
 * @param members the cells of each population
 * @param separations for each two, the distance of their means in standard deviations along the line between them
 */
record Populations(List<int[]> members, Dense separations) {
    /** The two halves of one Gaussian lie 2.7 apart, and those of an even gradient in noise little more. */
    private static final double GAP = 3.3;

    private static final int FEWEST_CELLS = 15;
    /** Enough to measure a spread by. */
    private static final int MOST_MEASURED = 400;

    private static final int ROUNDS = 8;

    static Populations of(Dense reduced, int[] clusters) {
        Dense cells = reduced.unitRows();
        List<Group> groups = new ArrayList<>();
        for (int[] cluster : Indices.groups(clusters)) {
            if (cluster.length > 0) {
                groups.addAll(Group.of(cells, cluster).split(cells));
            }
        }
        Dense separations = Dense.zeros(groups.size(), groups.size());
        for (int group = 0; group < groups.size(); group++) {
            measure(groups, group, group, separations);
        }
        while (groups.size() > 1) {
            float[] values = separations.values();
            int closest = Indices.ofLeast(values.length, pair -> values[pair]);
            if (values[closest] >= GAP) {
                break;
            }
            int kept = closest / groups.size();
            int joined = closest % groups.size();
            groups.set(kept, groups.get(kept).with(groups.get(joined), cells));
            measure(groups, kept, groups.size(), separations);
            int[] others = Indices.where(groups.size(), group -> group != joined);
            separations = separations.select(others).transpose().select(others);
            groups.remove(joined);
        }
        return new Populations(groups.stream().map(Group::members).toList(), separations);
    }

    int count() {
        return members.size();
    }

    /** Fills in one group's separations from the first few. */
    private static void measure(List<Group> groups, int group, int others, Dense separations) {
        Parallel.checkCancelled();
        for (int other = 0; other < others; other++) {
            float separation = groups.get(group).separationFrom(groups.get(other));
            separations.set(group, other, separation);
            separations.set(other, group, separation);
        }
        separations.set(group, group, Float.POSITIVE_INFINITY);
    }

    /** The offsets are some of the members, less the mean. */
    private record Group(int[] members, Dense mean, Dense offsets, double meanNoise) {
        static Group of(Dense cells, int[] members) {
            float[] mean = cells.select(members).columnMeans();
            Dense offsets = cells.select(Indices.select(members, Indices.draw(members.length, MOST_MEASURED, 0)))
                    .minusRow(mean);
            double noise = Math.pow(offsets.norm(), 2) / offsets.rows() / members.length;
            return new Group(members, Dense.row(mean), offsets, noise);
        }

        Group with(Group other, Dense cells) {
            int[] both = Arrays.copyOf(members, members.length + other.members.length);
            System.arraycopy(other.members, 0, both, members.length, other.members.length);
            return of(cells, both);
        }

        float separationFrom(Group other) {
            Dense line = mean.minusRow(other.mean.values());
            double spread = Math.sqrt((varianceAlong(line) + other.varianceAlong(line)) / 2);
            return (float) (Math.max(0, line.dot(0, line, 0) - meanNoise - other.meanNoise) / Math.max(spread, 1e-9));
        }

        private double varianceAlong(Dense line) {
            return Math.pow(along(offsets, line).norm(), 2) / offsets.rows();
        }

        /** The halves that two-means finds from the principal axis, if a gap parts them; else this group. */
        List<Group> split(Dense cells) {
            Dense axis = offsets.slice(0, 1);
            for (int round = 0; round < 2 * ROUNDS; round++) {
                axis = Dense.row(offsets.weightedRowSum(along(offsets, axis).values()))
                        .unitRows();
            }
            Dense own = cells.select(members);
            float middle = mean.dot(0, axis, 0);
            int[][] halves = halves(own, axis, middle);
            for (int round = 0; round < ROUNDS && halves[0].length > 0 && halves[1].length > 0; round++) {
                Dense first = Dense.row(own.select(halves[0]).columnMeans());
                Dense second = Dense.row(own.select(halves[1]).columnMeans());
                halves = halves(
                        own, second.minusRow(first.values()), (second.dot(0, second, 0) - first.dot(0, first, 0)) / 2);
            }
            if (Math.min(halves[0].length, halves[1].length) < FEWEST_CELLS) {
                return List.of(this);
            }
            Group first = of(cells, Indices.select(members, halves[0]));
            Group second = of(cells, Indices.select(members, halves[1]));
            return first.separationFrom(second) > GAP ? List.of(first, second) : List.of(this);
        }

        private static int[][] halves(Dense cells, Dense axis, float middle) {
            int[] half = new int[cells.rows()];
            for (int cell = 0; cell < half.length; cell++) {
                half[cell] = cells.dot(cell, axis, 0) > middle ? 1 : 0;
            }
            return Indices.groups(half, 2);
        }

        private static Dense along(Dense rows, Dense line) {
            Dense lengths = Dense.zeros(rows.rows(), 1);
            for (int row = 0; row < rows.rows(); row++) {
                lengths.set(row, 0, rows.dot(row, line, 0));
            }
            return lengths;
        }
    }
}
