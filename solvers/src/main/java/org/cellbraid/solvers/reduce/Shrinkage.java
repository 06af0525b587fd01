package org.cellbraid.solvers.reduce;

import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;

/**
 * A cell that a basis was fitted on has pulled each component toward itself, and so scores higher than an equal cell
 * that was not (Lee, Zou and Wright 2010). Left alone, later cells would huddle nearer the centre than their kind.
 *
 * @param fitted for each sample's checksum, the places of the cells that the basis was fitted on, in rising order
 * @param factors what any other cell's coordinates are multiplied by
 */
public record Shrinkage(Map<String, int[]> fitted, float[] factors) {
    private static final double GREATEST_FACTOR = 4;

    static Shrinkage none(int dimensions) {
        return new Shrinkage(Map.of(), Dense.filled(dimensions, 1));
    }

    /** A cell's own part in its score is its noise over the component's squared singular value. */
    static Shrinkage of(Selection selection, double sumOfSquares, float[] squares) {
        Map<String, int[]> fitted = new TreeMap<>();
        int cells = 0;
        for (int i = 0; i < selection.samples().size(); i++) {
            fitted.put(
                    selection.samples().get(i).checked().sample().checksum(),
                    selection.places().get(i));
            cells += selection.places().get(i).length;
        }
        double noise = Math.max(
                        0,
                        sumOfSquares
                                - IntStream.range(0, squares.length)
                                        .mapToDouble(i -> squares[i])
                                        .sum())
                / cells;
        float[] factors = new float[squares.length];
        for (int i = 0; i < factors.length; i++) {
            factors[i] = (float) (1 / Math.max(1 / GREATEST_FACTOR, 1 - noise / squares[i]));
        }
        return new Shrinkage(fitted, factors);
    }

    void undoInPlace(LocatedSample sample, Dense scores) {
        int[] own =
                Indices.placesOf(fitted.getOrDefault(sample.checked().sample().checksum(), new int[0]), scores.rows());
        for (int cell = 0; cell < own.length; cell++) {
            for (int dimension = 0; own[cell] < 0 && dimension < factors.length; dimension++) {
                scores.values()[cell * factors.length + dimension] *= factors[dimension];
            }
        }
    }
}
