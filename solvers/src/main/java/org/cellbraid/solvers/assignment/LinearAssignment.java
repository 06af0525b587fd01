package org.cellbraid.solvers.assignment;

import java.util.Arrays;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.parallel.Parallel;

/**
 * The linear assignment problem on a square table, by shortest augmenting paths (Jonker and Volgenant 1987). Columns
 * keep their prices between calls, so a table like the last one is solved far below the worst case of O(n³).
 */
public final class LinearAssignment {
    private final int size;
    private final double[] prices;
    private final int[] rowOf;
    private final double[] distances;
    private final int[] reachedFrom;
    /** The columns, with those that the current search has not settled in front. */
    private final int[] pending;

    public LinearAssignment(int size) {
        this.size = size;
        prices = new double[size];
        rowOf = new int[size];
        distances = new double[size];
        reachedFrom = new int[size];
        pending = Indices.all(size);
    }

    /** Each row's column in the assignment of greatest total worth. */
    public int[] assign(Dense worth) {
        int[] columnOf = new int[size];
        Arrays.fill(rowOf, -1);
        for (int row = 0; row < size; row++) {
            Parallel.checkCancelled();
            augment(worth.values(), row, columnOf);
        }
        return columnOf;
    }

    private void augment(float[] worth, int start, int[] columnOf) {
        Arrays.fill(distances, Double.POSITIVE_INFINITY);
        int open = size;
        int column = settleNearest(worth, start, 0, open--);
        while (rowOf[column] >= 0) {
            int row = rowOf[column];
            column = settleNearest(worth, row, distances[column] - prices[column] + worth[row * size + column], open--);
        }
        for (int settled = open; settled < size; settled++) {
            prices[pending[settled]] += distances[column] - distances[pending[settled]];
        }
        int row;
        do {
            row = reachedFrom[column];
            rowOf[column] = row;
            int released = columnOf[row];
            columnOf[row] = column;
            column = released;
        } while (row != start);
    }

    /** One step of Dijkstra's search. Among equally near columns a free one wins, which ends the search. */
    private int settleNearest(float[] worth, int row, double base, int open) {
        int nearest = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int place = 0; place < open; place++) {
            int column = pending[place];
            double distance = base + prices[column] - worth[row * size + column];
            if (distance < distances[column]) {
                distances[column] = distance;
                reachedFrom[column] = row;
            } else {
                distance = distances[column];
            }
            if (distance <= least && (distance < least || rowOf[column] < 0)) {
                least = distance;
                nearest = place;
            }
        }
        int column = pending[nearest];
        pending[nearest] = pending[open - 1];
        pending[open - 1] = column;
        return column;
    }
}
