package org.cellbraid.solvers.method;

import java.util.List;
import org.cellbraid.solvers.input.CellId;
import org.cellbraid.solvers.intake.FeatureKind;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.reduce.FeatureSpace;

/**
 * The bounded set of one modality's cells that a method fits on: all of them, where they are few.
 *
 * @param source the modality's first file, for messages
 * @param informative the features that vary most, in rising order
 * @param values cells by features, normalised
 * @param reduced the cells' coordinates, corrected for batches
 * @param priorClusters each cell's cluster in the previous model, or -1; empty if there is none
 */
public record Sketch(
        String modality,
        String source,
        FeatureSpace features,
        int[] informative,
        List<CellId> cells,
        SparseRows values,
        Dense reduced,
        int[] priorClusters) {

    public int size() {
        return reduced.rows();
    }

    public FeatureKind kind() {
        return features.kind();
    }
}
