package org.cellbraid.solvers.intake;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.cellbraid.solvers.genome.Annotation;
import org.cellbraid.solvers.input.CellId;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.input.Values;

/**
 * A sample with what the intake checks decided.
 *
 * @param kept the rows that are used, in rising order
 * @param dropped the reason for each other row
 * @param notes decisions that the user should know of
 * @param annotation the one that it was checked against
 */
public record CheckedSample(
        Sample sample,
        FeatureKind kind,
        Values values,
        int[] kept,
        Map<Integer, String> dropped,
        List<String> notes,
        Annotation annotation) {
    /** The cell at a place among the kept ones. */
    public CellId cell(int place) {
        return new CellId(sample.name(), sample.cells().get(kept[place]));
    }

    /** A column of the sample for the kept cells, if the sample has it. */
    public Optional<List<String>> column(String name) {
        return Optional.ofNullable(sample.columns().get(name))
                .map(column -> Arrays.stream(kept).mapToObj(column::get).toList());
    }

    /** Such as "counts of genes". */
    public String description() {
        String features = kind.name().toLowerCase(Locale.ROOT);
        return switch (values) {
            case COUNTS -> "counts of " + features;
            case NORMALISED -> "normalised values of " + features;
            case REDUCED -> features;
        };
    }
}
