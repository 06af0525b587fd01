package org.cellbraid.ops.view;

import java.util.List;
import java.util.stream.IntStream;
import org.cellbraid.solvers.labels.LabelTransfer;
import org.cellbraid.solvers.pipeline.Alignment;

/** The label that a cell is shown with: the user's own, which can name a private population, or else the transferred one. */
final class ShownLabels {
    private ShownLabels() {}

    static List<String> of(Alignment alignment, int modality) {
        List<String> own = LabelTransfer.knownLabels(alignment.modalities().get(modality), alignment.settings())
                .toList();
        List<String> predicted = alignment.predictions().get(modality).labels();
        return IntStream.range(0, own.size())
                .mapToObj(cell -> own.get(cell).isEmpty() ? predicted.get(cell) : own.get(cell))
                .toList();
    }
}
