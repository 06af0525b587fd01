package org.cellbraid.solvers.links;

import java.util.List;
import org.cellbraid.solvers.matrix.SparseRows;

/** Two sketches' cells on one list of features: {@code left} and {@code right} have a column for each name. */
public record SharedFeatures(List<String> names, SparseRows left, SparseRows right) {
    public SharedFeatures swapped() {
        return new SharedFeatures(names, right, left);
    }
}
