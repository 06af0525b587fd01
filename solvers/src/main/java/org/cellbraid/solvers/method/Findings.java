package org.cellbraid.solvers.method;

import java.util.List;
import java.util.Map;
import org.cellbraid.solvers.transport.Convergence;

/**
 * What a method reports beside the places of cells.
 *
 * @param parameters the values used, whether given, fixed or self-tuned
 * @param evidence the statistics behind the verdict; {@code ratio} is how many times stronger than chance it is
 * @param readings the competing alignments of an ambiguous verdict, the one written first
 */
public record Findings(
        Map<String, String> parameters,
        Map<String, Double> evidence,
        List<Convergence> convergence,
        List<ClusterPair> clusterPairs,
        List<Alternative> readings,
        List<String> warnings) {}
