package org.cellbraid.solvers.labels;

import java.util.Collections;
import java.util.List;

/** For each kept cell of a modality, a label and the chance that it is right. A cell with no label has an empty one. */
public record Predictions(List<String> labels, float[] confidences) {
    public static Predictions none(int cells) {
        return new Predictions(Collections.nCopies(cells, ""), new float[cells]);
    }
}
