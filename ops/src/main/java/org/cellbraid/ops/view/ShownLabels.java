package org.cellbraid.ops.view;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.intake.CheckedSample;
import org.cellbraid.solvers.labels.LabelTransfer;
import org.cellbraid.solvers.pipeline.Alignment;
import org.cellbraid.solvers.place.PlacedCells;

/** The label that a cell is shown with: the user's own, which can name a private population, or else the transferred one. */
final class ShownLabels {
    private ShownLabels() {}

    static List<String> of(Alignment alignment, int modality) {
        PlacedCells cells = alignment.modalities().get(modality);
        Settings settings = alignment.settings();
        List<String> predicted = alignment.predictions().get(modality).labels();
        List<String> shown = new ArrayList<>();
        for (CheckedSample sample : cells.samples()) {
            Optional<List<String>> column = settings.text(LabelTransfer.LABELS).flatMap(sample::column);
            for (int place = 0; place < sample.kept().length; place++) {
                String own = column.isPresent()
                        ? column.get().get(place)
                        : settings.labels().lookUp(cells.modality(), sample.cell(place));
                shown.add(own.isEmpty() ? predicted.get(shown.size()) : own);
            }
        }
        return shown;
    }
}
