package org.cellbraid.solvers.pipeline;

import java.util.List;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.labels.Predictions;
import org.cellbraid.solvers.place.Matches;
import org.cellbraid.solvers.place.PlacedCells;

/** A model's results for all cells. The predictions are in the order of the modalities. */
public record Alignment(
        Model model,
        Settings settings,
        List<PlacedCells> modalities,
        List<Predictions> predictions,
        List<Matches> matches) {}
