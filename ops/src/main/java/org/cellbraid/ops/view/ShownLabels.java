package org.cellbraid.ops.view;

import java.util.List;
import org.cellbraid.solvers.pipeline.Alignment;

final class ShownLabels {
    private ShownLabels() {}

    static List<String> of(Alignment alignment, int modality) {
        return alignment.predictions().get(modality).labels();
    }
}
