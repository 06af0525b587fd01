package org.cellbraid.solvers.assignment;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;
import org.cellbraid.solvers.matrix.Dense;
import org.jgrapht.Graph;
import org.jgrapht.alg.matching.KuhnMunkresMinimalWeightBipartitePerfectMatching;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.SimpleWeightedGraph;

/** The Hungarian algorithm (Kuhn 1955), by JGraphT, for tables of the size of a clustering. */
public final class Hungarian {
    /** JGraphT tests reduced costs for equality, which is exact on whole numbers. */
    private static final double STEPS = 1e9;

    private Hungarian() {}

    /** Each row's column in the assignment of greatest total worth, or -1 where the columns are too few. */
    public static int[] assign(Dense worth) {
        int size = Math.max(worth.rows(), worth.columns());
        Graph<Integer, DefaultWeightedEdge> graph = new SimpleWeightedGraph<>(DefaultWeightedEdge.class);
        Set<Integer> rows = new LinkedHashSet<>();
        Set<Integer> columns = new LinkedHashSet<>();
        for (int vertex = 0; vertex < 2 * size; vertex++) {
            graph.addVertex(vertex);
            (vertex < size ? rows : columns).add(vertex);
        }
        double scale = STEPS / Math.max(worth.norm(), Float.MIN_NORMAL);
        for (int row = 0; row < size; row++) {
            for (int column = 0; column < size; column++) {
                float value = row < worth.rows() && column < worth.columns() ? worth.get(row, column) : 0;
                graph.setEdgeWeight(graph.addEdge(row, size + column), STEPS - Math.rint(value * scale));
            }
        }
        int[] partners = new int[size];
        for (DefaultWeightedEdge edge :
                new KuhnMunkresMinimalWeightBipartitePerfectMatching<>(graph, rows, columns).getMatching()) {
            int column = graph.getEdgeTarget(edge) - size;
            partners[graph.getEdgeSource(edge)] = column < worth.columns() ? column : -1;
        }
        return Arrays.copyOf(partners, worth.rows());
    }
}
