package org.cellbraid.solvers.geometry;

import org.cellbraid.solvers.matrix.Algebra;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.neighbors.NearestNeighbors;
import org.cellbraid.solvers.neighbors.Neighbors;
import org.cellbraid.solvers.transport.Couplings;

/**
 * The cells of a sketch on which transport is solved, and how the others follow them.
 *
 * @param directions all cells, placed so that Euclidean distance orders them as correlation does
 * @param points the landmarks' directions
 * @param nearest each cell's nearest landmarks
 */
public record Landmarks(Dense directions, int[] chosen, Dense points, Neighbors nearest) {
    public static final int MOST = 2_000;

    /** Correlation over fewer columns than this says too little, and positions are compared instead. */
    private static final int FEWEST_CORRELATED = 8;

    private static final int FOLLOWED = 5;

    public static Landmarks of(Dense reduced, long seed) {
        Dense directions = directionsOf(reduced);
        int[] chosen = Indices.draw(reduced.rows(), MOST, seed);
        Dense drawn = directions.select(chosen);
        return new Landmarks(directions, chosen, drawn, NearestNeighbors.search(directions, drawn, FOLLOWED));
    }

    private static Dense directionsOf(Dense cells) {
        return cells.columns() < FEWEST_CORRELATED
                ? standardised(cells)
                : cells.transpose().centred().transpose().unitRows();
    }

    /** Centred, with a mean squared length of one. */
    public static Dense standardised(Dense points) {
        Dense centred = points.centred();
        double norm = centred.norm();
        return norm > 0 ? centred.scaled((float) (Math.sqrt(points.rows()) / norm)) : centred;
    }

    /** The leading principal components of standardised points. */
    public static Dense principal(Dense points, int components) {
        Dense axes = Algebra.svd(Algebra.transposedTimes(points, points)).left();
        return Algebra.times(points, axes.withColumns(components));
    }

    /** @param hints a row for every cell */
    public Cloud cloud(Dense hints) {
        return new Cloud(points, hints.select(chosen));
    }

    /** Rows for all cells from rows for the landmarks. */
    public Dense extend(Dense values) {
        return chosen.length == directions.rows()
                ? values
                : nearest.weights(chosen.length).times(values);
    }

    public int[] extend(int[] classes) {
        return chosen.length == directions.rows() ? classes : nearest.vote(classes);
    }

    /** How far the cells lie from their nearest landmarks: the less, the more structure they have. */
    double looseness() {
        return Couplings.total(nearest.squaredDistances());
    }
}
