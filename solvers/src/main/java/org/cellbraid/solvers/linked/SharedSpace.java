package org.cellbraid.solvers.linked;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.cellbraid.solvers.jobs.Workspace;
import org.cellbraid.solvers.links.SharedFeatures;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.LinearMap;
import org.cellbraid.solvers.method.Sketch;
import org.cellbraid.solvers.method.SketchFit;
import org.cellbraid.solvers.method.Status;
import org.cellbraid.solvers.neighbors.NearestNeighbors;
import org.cellbraid.solvers.neighbors.Neighbors;
import org.cellbraid.solvers.transport.Convergence;

/**
 * Two linked sketches' cells in one space. Maps are fitted on the cells that have counterparts, and each private
 * population gets an axis of its own.
 */
record SharedSpace(List<SketchFit> sides, List<Convergence> convergence, int privatePopulations) {
    static final int LANDMARKS = 2_500;

    private static final int COUNTERPARTS = 5;

    /** What a private cell keeps of its mapped place, beside a unit step along its population's own axis. */
    private static final float PRIVATE_SPREAD = 0.3f;

    static SharedSpace none(List<int[]> clusters) {
        return new SharedSpace(clusters.stream().map(SketchFit::unsupported).toList(), List.of(), 0);
    }

    /** @param ofAll the consistency of all cells, private ones too */
    static SharedSpace fit(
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
        return new SharedSpace(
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
