package org.cellbraid.solvers.neighbors;

import org.cellbraid.solvers.matrix.SparseRows;

/** For each query, its {@code k} nearest targets, nearest first, with their squared Euclidean distances. */
public record Neighbors(int k, int[] indices, float[] squaredDistances) {
    public int queries() {
        return indices.length / k;
    }

    public int index(int query, int rank) {
        return indices[query * k + rank];
    }

    public float squaredDistance(int query, int rank) {
        return squaredDistances[query * k + rank];
    }

    /** A row for each query, of weights that add up to one and fall with distance on the scale of its neighbourhood. */
    public SparseRows weights(int targets) {
        float[] weights = new float[indices.length];
        int[] starts = new int[queries() + 1];
        for (int query = 0; query < queries(); query++) {
            float nearest = squaredDistance(query, 0);
            float reach = Math.max(squaredDistance(query, k - 1) - nearest, Float.MIN_NORMAL);
            float total = 0;
            for (int rank = 0; rank < k; rank++) {
                float closeness = 1 - 0.7f * (squaredDistance(query, rank) - nearest) / reach;
                weights[query * k + rank] = closeness * closeness;
                total += closeness * closeness;
            }
            for (int rank = 0; rank < k; rank++) {
                weights[query * k + rank] /= total;
            }
            starts[query + 1] = (query + 1) * k;
        }
        return new SparseRows(targets, starts, indices, weights);
    }

    /** For each query, the class with most weight among its neighbours. */
    public int[] vote(int[] classOf) {
        float[] weights = weights(classOf.length).values();
        int[] winners = new int[queries()];
        for (int query = 0; query < winners.length; query++) {
            float most = -1;
            // The rest cannot beat a class that holds half the weight.
            for (int rank = 0; rank < k && most < 0.5f; rank++) {
                int candidate = classOf[index(query, rank)];
                float support = 0;
                for (int other = rank; other < k; other++) {
                    support += classOf[index(query, other)] == candidate ? weights[query * k + other] : 0;
                }
                if (support > most) {
                    most = support;
                    winners[query] = candidate;
                }
            }
        }
        return winners;
    }
}
