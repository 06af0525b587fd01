package org.cellbraid.solvers.labels;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cellbraid.solvers.input.Parameter;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.method.Status;
import org.cellbraid.solvers.neighbors.NearestNeighbors;
import org.cellbraid.solvers.neighbors.Neighbors;
import org.cellbraid.solvers.place.PlacedCells;

/** Gives matched cells the label that prevails among the nearest labelled cells. */
public final class LabelTransfer {
    /** The value names a column; the formats module turns a file of that name into {@link Settings#labels()}. */
    public static final Parameter LABELS = Parameter.text(
            "labels",
            "COLUMN|FILE",
            "Known cell types to transfer: a column of the cells, or a table of modality, cell and label.");

    private static final int VOTERS = 15;

    private LabelTransfer() {}

    /** Predictions for each modality, in order. */
    public static List<Predictions> predict(List<PlacedCells> modalities, Settings settings) {
        List<String> known = modalities.stream()
                .flatMap(cells -> knownLabels(cells, settings))
                .toList();
        int[] voters = Indices.where(known.size(), cell -> !known.get(cell).isEmpty());
        if (voters.length == 0 || modalities.get(0).embedding().columns() == 0) {
            return modalities.stream()
                    .map(cells -> Predictions.none(cells.size()))
                    .toList();
        }
        List<String> names = known.stream().distinct().toList();
        int[] classes = Arrays.stream(voters)
                .map(voter -> names.indexOf(known.get(voter)))
                .toArray();
        Dense places = Dense.stack(
                        modalities.stream().map(PlacedCells::embedding).toList())
                .select(voters);
        return modalities.stream()
                .map(cells -> vote(cells, places, classes, names))
                .toList();
    }

    private static Predictions vote(PlacedCells cells, Dense voters, int[] classes, List<String> names) {
        Neighbors nearest = NearestNeighbors.search(cells.embedding(), voters, VOTERS);
        int[] winners = nearest.vote(classes);
        List<String> labels = new ArrayList<>();
        float[] confidences = new float[cells.size()];
        for (int cell = 0; cell < cells.size(); cell++) {
            boolean matched = cells.statuses()[cell] == Status.MATCHED;
            labels.add(matched ? names.get(winners[cell]) : "");
            for (int rank = 0; rank < nearest.k() && matched; rank++) {
                confidences[cell] += classes[nearest.index(cell, rank)] == winners[cell] ? 1f / nearest.k() : 0;
            }
        }
        return new Predictions(labels, confidences);
    }

    private static Stream<String> knownLabels(PlacedCells cells, Settings settings) {
        return cells.samples().stream()
                .flatMap(sample -> settings.text(LABELS)
                        .flatMap(sample::column)
                        .map(List::stream)
                        .orElseGet(() -> IntStream.range(0, sample.kept().length)
                                .mapToObj(place -> settings.labels().lookUp(cells.modality(), sample.cell(place)))));
    }
}
