package org.cellbraid.solvers.labels;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.Parameter;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.intake.CheckedSample;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.method.Status;
import org.cellbraid.solvers.neighbors.NearestNeighbors;
import org.cellbraid.solvers.neighbors.Neighbors;
import org.cellbraid.solvers.place.PlacedCells;

/** Gives matched cells the label that prevails among the nearest labelled cells, and the chance that it is right. */
public final class LabelTransfer {
    /** The value names a column; the formats module turns a file of that name into {@link Settings#labels()}. */
    public static final Parameter LABELS = Parameter.text(
            "labels",
            "COLUMN|FILE",
            "Known cell types to transfer: a column of the cells, or a table of modality, cell and label.");

    private static final int VOTERS = 15;
    private static final int STAND_INS = 10;
    private static final int MOST_CALIBRATING_CELLS = 5_000;

    private LabelTransfer() {}

    /** Refuses a {@code --labels} value that is neither a file nor a column of any of the samples. */
    public static void checkColumnExists(List<Sample> samples, Settings settings) {
        Optional<String> name = settings.text(LABELS);
        Set<String> columns = new TreeSet<>();
        samples.forEach(sample -> columns.addAll(sample.columns().keySet()));
        if (name.isPresent() && !columns.contains(name.get())) {
            throw new BadInputException("--labels: '%s' is neither a file nor a column of any sample's cells (%s)"
                    .formatted(
                            name.get(),
                            columns.isEmpty() ? "they have no columns" : "they have " + String.join(", ", columns)));
        }
    }

    /** Predictions for each modality, in order. */
    public static List<Predictions> predict(List<PlacedCells> modalities, Settings settings) {
        checkColumnExists(
                modalities.stream()
                        .flatMap(cells -> cells.samples().stream())
                        .map(CheckedSample::sample)
                        .toList(),
                settings);
        boolean fromTable = !settings.labels().byModality().isEmpty();
        List<Predictions> none =
                modalities.stream().map(cells -> Predictions.none(cells.size())).toList();
        if (!fromTable && settings.text(LABELS).isEmpty()) {
            return none;
        }
        List<String> known = modalities.stream()
                .flatMap(cells -> knownLabels(cells, settings))
                .toList();
        if (known.stream().allMatch(String::isEmpty)) {
            throw new BadInputException(
                    fromTable
                            ? "--labels: the table has a label for none of the cells; check its modality, sample and cell names"
                            : "--labels: the column '%s' is empty for every cell"
                                    .formatted(settings.text(LABELS).orElseThrow()));
        }
        List<Status> statuses = modalities.stream()
                .flatMap(cells -> Arrays.stream(cells.statuses()))
                .toList();
        int[] voting = Indices.where(
                known.size(), cell -> !known.get(cell).isEmpty() && statuses.get(cell) != Status.UNMATCHED);
        if (voting.length == 0) {
            return none;
        }
        Map<String, Integer> numbers = new LinkedHashMap<>();
        int[] classes = Arrays.stream(voting)
                .map(cell -> numbers.computeIfAbsent(known.get(cell), name -> numbers.size()))
                .toArray();
        Dense places =
                Dense.stack(modalities.stream().map(PlacedCells::embedding).toList());
        Voters voters = new Voters(places.select(voting), classes, List.copyOf(numbers.keySet()));
        return modalities.stream().map(voters::predict).toList();
    }

    /** The label that the user gave each cell, or an empty one. */
    public static Stream<String> knownLabels(PlacedCells cells, Settings settings) {
        return cells.samples().stream()
                .flatMap(sample -> settings.text(LABELS)
                        .flatMap(sample::column)
                        .map(List::stream)
                        .orElseGet(() -> IntStream.range(0, sample.kept().length)
                                .mapToObj(place -> settings.labels().lookUp(cells.modality(), sample.cell(place)))));
    }

    private record Voters(Dense places, int[] classes, List<String> names) {
        Predictions predict(PlacedCells cells) {
            int[] matched = cells.withStatus(Status.MATCHED);
            if (matched.length == 0) {
                return Predictions.none(cells.size());
            }
            Dense queries = cells.embedding().select(matched);
            Neighbors nearest = NearestNeighbors.search(queries, places, VOTERS);
            int[] winners = nearest.vote(classes);
            float[] shares = shares(nearest.weights(classes.length), winners);
            float[] chances = calibrate(queries, winners, shares).chances(shares);
            List<String> labels = new ArrayList<>(Collections.nCopies(cells.size(), ""));
            float[] confidences = new float[cells.size()];
            for (int i = 0; i < matched.length; i++) {
                labels.set(matched[i], names.get(winners[i]));
                confidences[matched[i]] = chances[i];
            }
            return new Predictions(labels, confidences);
        }

        private float[] shares(SparseRows weights, int[] winners) {
            float[] shares = new float[winners.length];
            for (int cell = 0; cell < shares.length; cell++) {
                for (int p = weights.starts()[cell]; p < weights.starts()[cell + 1]; p++) {
                    shares[cell] += classes[weights.indices()[p]] == winners[cell] ? weights.values()[p] : 0;
                }
            }
            return shares;
        }

        /**
         * No query's true label is known, so the queries nearest a labelled cell stand in for it. Where this assay
         * cannot tell that cell's type from another, they are given the other, and count as wrong.
         */
        private Calibration calibrate(Dense queries, int[] winners, float[] shares) {
            int[] known = Indices.draw(classes.length, MOST_CALIBRATING_CELLS, 0);
            int[] drawn = Indices.draw(winners.length, MOST_CALIBRATING_CELLS, 1);
            Neighbors standIns = NearestNeighbors.search(places.select(known), queries.select(drawn), STAND_INS);
            Calibration calibration = new Calibration();
            for (int i = 0; i < known.length; i++) {
                for (int rank = 0; rank < standIns.k(); rank++) {
                    int query = drawn[standIns.index(i, rank)];
                    calibration.add(shares[query], winners[query] == classes[known[i]] ? 1 : 0);
                }
            }
            return calibration;
        }
    }
}
