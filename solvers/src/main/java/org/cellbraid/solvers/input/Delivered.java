package org.cellbraid.solvers.input;

import java.util.List;
import org.cellbraid.solvers.genome.Gene;

/**
 * What came with a sample's matrix.
 *
 * @param genes positions of genes, where the delivery has them
 * @param notes what the reader decided, for the user
 */
public record Delivered(List<Gene> genes, List<String> notes) {
    public static final Delivered NOTHING = new Delivered(List.of(), List.of());
}
