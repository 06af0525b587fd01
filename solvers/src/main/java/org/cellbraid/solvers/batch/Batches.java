package org.cellbraid.solvers.batch;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.Parameter;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.intake.CheckedSample;
import org.cellbraid.solvers.matrix.Indices;

/** Which cells of a modality form a batch. A batch never spans samples, so each sample can be corrected alone. */
public final class Batches {
    public static final Parameter BATCH = Parameter.text(
            "batch",
            "sample|none|COLUMN",
            "What is corrected within a modality: each sample (default), nothing, or each value of a column of the cells.");

    private Batches() {}

    public static boolean areCorrected(Settings settings) {
        return !choice(settings).equals("none");
    }

    /** The places of each batch's cells among the sample's kept ones. A sample that lacks the column is one batch. */
    public static int[][] of(CheckedSample sample, Settings settings) {
        Optional<List<String>> column = columnName(settings).flatMap(sample::column);
        if (column.isEmpty()) {
            return new int[][] {Indices.all(sample.kept().length)};
        }
        Map<String, Integer> numbers = new HashMap<>();
        return Indices.groups(column.get().stream()
                .mapToInt(value -> numbers.computeIfAbsent(value, v -> numbers.size()))
                .toArray());
    }

    public static void checkColumnExists(List<Sample> samples, Settings settings) {
        columnName(settings)
                .filter(name ->
                        samples.stream().noneMatch(sample -> sample.columns().containsKey(name)))
                .ifPresent(name -> {
                    throw new BadInputException("--batch: no sample has a column '" + name
                            + "'; give sample, none or a column of the cells");
                });
    }

    private static Optional<String> columnName(Settings settings) {
        return Optional.of(choice(settings)).filter(name -> !name.equals("sample") && !name.equals("none"));
    }

    private static String choice(Settings settings) {
        return settings.text(BATCH).orElse("sample");
    }
}
