package org.cellbraid.solvers.cluster;

import java.util.Arrays;
import java.util.Random;
import nl.cwts.networkanalysis.Clustering;
import nl.cwts.networkanalysis.LeidenAlgorithm;
import nl.cwts.networkanalysis.Network;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.parallel.Parallel;

/** Leiden communities by modularity (Traag, Waltman and van Eck 2019), with the resolution on Scanpy's scale. */
public final class Leiden {
    private static final int ITERATIONS = 2;

    private final Network network;

    /** @param graph a symmetric adjacency matrix whose rows are in order */
    public Leiden(SparseRows graph) {
        int entries = (int) graph.entries();
        double[] weights = new double[entries];
        for (int p = 0; p < entries; p++) {
            weights[p] = graph.values()[p];
        }
        network = new Network(
                graph.rows(), true, graph.starts(), Arrays.copyOf(graph.indices(), entries), weights, false);
    }

    /** Each node's community, numbered from the largest down. */
    public int[] communities(double resolution, long seed) {
        return improve(Indices.all(network.getNNodes()), resolution, seed);
    }

    /** The same, starting from given communities. */
    int[] improve(int[] start, double resolution, long seed) {
        Parallel.checkCancelled();
        Clustering clustering = new Clustering(start);
        clustering.removeEmptyClusters();
        algorithm(resolution, seed).improveClustering(network, clustering);
        return bySize(clustering.getClusters());
    }

    double modularity(int[] communities, double resolution) {
        return algorithm(resolution, 0).calcQuality(network, new Clustering(communities));
    }

    /** The same communities, numbered from the largest down. */
    static int[] bySize(int[] communities) {
        Clustering clustering = new Clustering(communities);
        clustering.orderClustersByNNodes();
        return clustering.getClusters();
    }

    private LeidenAlgorithm algorithm(double resolution, long seed) {
        return new LeidenAlgorithm(
                resolution / (2 * network.getTotalEdgeWeight()),
                ITERATIONS,
                LeidenAlgorithm.DEFAULT_RANDOMNESS,
                new Random(seed));
    }
}
