package org.cellbraid.solvers.assignment;

import java.util.Arrays;
import java.util.List;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.transport.Convergence;

/**
 * Matches the nodes of two graphs (Zaslavskiy, Bach and Vert 2009). Over permutations P it maximises
 *
 * <pre>{@code Tr(A1' P A2 P') + <P, similarity>}</pre>
 *
 * by Frank-Wolfe on the doubly stochastic matrices. Each step proposes a permutation; path relinking walks by swaps
 * from it to the best one so far, and keeps the best on the way. The smaller graph is filled up with dummy nodes.
 */
public final class GraphMatching {
    private static final double TOLERANCE = 1e-3;

    private final int size;
    private final SparseRows left;
    private final SparseRows right;
    private final Dense rightEdges;
    private final Dense similarity;

    /** Each left node's partner is a right node, or -1 for a dummy. */
    public record Matching(int[] partners, double objective, Convergence convergence) {}

    private GraphMatching(SparseRows left, SparseRows right, Dense similarity) {
        size = Math.max(left.rows(), right.rows());
        this.left = withDummies(left, size);
        this.right = withDummies(right, size);
        rightEdges = this.right.toDense();
        this.similarity = Dense.stack(List.of(similarity.withColumns(size), Dense.zeros(size - left.rows(), size)));
    }

    /** The graphs are symmetric and have no loops; the similarity has a row for each left node. */
    public static Matching solve(SparseRows left, SparseRows right, Dense similarity, int mostSteps) {
        Matching padded = new GraphMatching(left, right, similarity).frankWolfe(mostSteps);
        int[] partners = new int[left.rows()];
        Arrays.setAll(partners, node -> padded.partners()[node] < right.rows() ? padded.partners()[node] : -1);
        return new Matching(partners, padded.objective(), padded.convergence());
    }

    private static SparseRows withDummies(SparseRows graph, int size) {
        int[] starts = Arrays.copyOf(graph.starts(), size + 1);
        Arrays.fill(starts, graph.rows(), size + 1, (int) graph.entries());
        return new SparseRows(size, starts, graph.indices(), graph.values());
    }

    private Matching frankWolfe(int mostSteps) {
        LinearAssignment assignment = new LinearAssignment(size);
        int[] best = assignment.assign(similarity);
        // The mix P of permutations is needed only through A1 P A2, <P, A1 P A2> and <P, similarity>.
        Dense shared = sharedEdges(best);
        double quadratic = sumAlong(shared, best);
        double linear = sumAlong(similarity, best);
        int steps = 0;
        double gain = Double.POSITIVE_INFINITY;
        for (; steps < mostSteps && gain > TOLERANCE; steps++) {
            Dense gradient = similarity.copy();
            gradient.addInPlace(2, shared);
            int[] vertex = assignment.assign(gradient);
            best = relink(vertex.clone(), best);

            Dense sharedAtVertex = sharedEdges(vertex);
            double cross = sumAlong(shared, vertex);
            double linearChange = sumAlong(similarity, vertex) - linear;
            double curvature = sumAlong(sharedAtVertex, vertex) - 2 * cross + quadratic;
            double slope = Math.max(0, 2 * (cross - quadratic) + linearChange);
            float step = (float) (curvature < 0 ? Math.min(1, -slope / (2 * curvature)) : 1);
            gain = step * (slope + step * curvature) / Math.max(Math.abs(quadratic + linear), Float.MIN_NORMAL);
            quadratic += step * (2 * (cross - quadratic) + step * curvature);
            linear += step * linearChange;
            shared = shared.scaled(1 - step);
            shared.addInPlace(step, sharedAtVertex);
        }
        return new Matching(best, objective(best), new Convergence("frank-wolfe", steps, gain, gain <= TOLERANCE));
    }

    /** A1 P A2 for a permutation: the edges that each pairing of two nodes would make overlap. */
    private Dense sharedEdges(int[] partners) {
        return left.times(rightEdges.select(partners));
    }

    private static double sumAlong(Dense table, int[] partners) {
        double sum = 0;
        for (int node = 0; node < partners.length; node++) {
            sum += table.get(node, partners[node]);
        }
        return sum;
    }

    private double objective(int[] partners) {
        double sum = sumAlong(similarity, partners);
        for (int node = 0; node < size; node++) {
            sum += overlap(node, partners);
        }
        return sum;
    }

    /** The weight of a node's edges that its partner has too. */
    private double overlap(int node, int[] partners) {
        double sum = 0;
        for (int p = left.starts()[node]; p < left.starts()[node + 1]; p++) {
            sum += left.values()[p] * rightEdges.get(partners[node], partners[left.indices()[p]]);
        }
        return sum;
    }

    /**
     * Walks from one permutation to the guide, each swap giving a node its partner in the guide, and returns the best
     * on the way. Swaps that gain are taken first.
     */
    private int[] relink(int[] walker, int[] guide) {
        int[] holders = Indices.placesOf(walker, size);
        int[] best = walker.clone();
        double ahead = 0;
        for (boolean onlyGains : new boolean[] {true, false}) {
            for (int node = 0; node < size; node++) {
                int other = holders[guide[node]];
                double change = other == node ? 0 : swap(node, other, walker, holders);
                if (onlyGains && change < 0) {
                    swap(node, other, walker, holders);
                } else if ((ahead += change) > 0) {
                    best = walker.clone();
                    ahead = 0;
                }
            }
        }
        return best;
    }

    /** Exchanges two nodes' partners, and returns the change of the objective. */
    private double swap(int node, int other, int[] partners, int[] holders) {
        double before = worth(node, partners) + worth(other, partners);
        int held = partners[node];
        partners[node] = partners[other];
        partners[other] = held;
        holders[partners[node]] = node;
        holders[held] = other;
        return worth(node, partners) + worth(other, partners) - before;
    }

    private double worth(int node, int[] partners) {
        return 2 * overlap(node, partners) + similarity.get(node, partners[node]);
    }
}
