package org.cellbraid.solvers.embedding;

import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.parallel.Parallel;
import org.cellbraid.solvers.transport.Couplings;

/** The repulsive forces of t-SNE in O(n log n), by the method of Barnes and Hut on a k-d tree of any dimension. */
final class Repulsion {

    private final Dense points;
    private final int dimensions;
    private final int[] order;
    private final float squaredAngle;

    /** Nodes in depth-first order, so that a search either steps to the next or skips a subtree. Points are leaves. */
    private final float[] centres;

    private final float[] counts;
    private final float[] squaredWidths;
    private final int[] skips;
    private int nodes;

    /** @param angle the width over the distance below which a node stands for its points; zero is exact */
    Repulsion(Dense points, double angle) {
        this.points = points;
        dimensions = points.columns();
        order = Indices.all(points.rows());
        squaredAngle = (float) (angle * angle);
        int most = 2 * points.rows();
        centres = new float[most * dimensions];
        counts = new float[most];
        squaredWidths = new float[most];
        skips = new int[most];
        build(0, order.length);
    }

    /** For each point i, the sum over j of {@code Q_ij (y_i - y_j) / (1 + |y_i - y_j|²)}. */
    Dense forces() {
        Dense forces = Dense.zeros(points.rows(), dimensions);
        float[] similarities = new float[points.rows()];
        Parallel.forRanges(order.length, 256, (from, to) -> {
            for (int i = from; i < to; i++) {
                similarities[order[i]] = push(order[i], forces.values());
            }
        });
        return forces.scaled((float) (1 / Couplings.total(similarities)));
    }

    private float push(int point, float[] forces) {
        float[] places = points.values();
        int at = point * dimensions;
        // The point meets itself once, with a similarity of one and no force.
        float similarities = -1;
        for (int node = 0; node < nodes; ) {
            float squared = 0;
            for (int d = 0; d < dimensions; d++) {
                float difference = places[at + d] - centres[node * dimensions + d];
                squared += difference * difference;
            }
            if (squaredWidths[node] > squaredAngle * squared) {
                node++;
                continue;
            }
            float similarity = 1 / (1 + squared);
            similarities += counts[node] * similarity;
            float strength = counts[node] * similarity * similarity;
            for (int d = 0; d < dimensions; d++) {
                forces[at + d] += strength * (places[at + d] - centres[node * dimensions + d]);
            }
            node = skips[node];
        }
        return similarities;
    }

    private void build(int from, int to) {
        int node = nodes++;
        counts[node] = to - from;
        int widest = 0;
        float width = 0;
        for (int d = 0; d < dimensions; d++) {
            float least = Float.POSITIVE_INFINITY;
            float greatest = Float.NEGATIVE_INFINITY;
            float sum = 0;
            for (int i = from; i < to; i++) {
                float value = points.get(order[i], d);
                least = Math.min(least, value);
                greatest = Math.max(greatest, value);
                sum += value;
            }
            centres[node * dimensions + d] = sum / counts[node];
            if (greatest - least > width) {
                width = greatest - least;
                widest = d;
            }
        }
        squaredWidths[node] = width * width;
        if (width > 0) {
            int middle = partition(from, to, widest, centres[node * dimensions + widest]);
            middle = Math.max(from + 1, Math.min(to - 1, middle));
            build(from, middle);
            build(middle, to);
        }
        skips[node] = nodes;
    }

    private int partition(int from, int to, int dimension, float pivot) {
        int middle = from;
        for (int i = from; i < to; i++) {
            if (points.get(order[i], dimension) < pivot) {
                int held = order[i];
                order[i] = order[middle];
                order[middle++] = held;
            }
        }
        return middle;
    }
}
