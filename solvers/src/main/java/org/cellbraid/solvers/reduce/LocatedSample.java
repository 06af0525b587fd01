package org.cellbraid.solvers.reduce;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.cellbraid.solvers.genome.Annotation;
import org.cellbraid.solvers.intake.CheckedSample;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.parallel.Parallel;

/**
 * A sample seen in its modality's feature space.
 *
 * @param columns the space's column for each of the sample's features, or -1
 * @param measured the columns that the sample has; the others are unknown, not zero
 * @param distinct whether no two of its features fall on one column
 */
public record LocatedSample(CheckedSample checked, int[] columns, BitSet measured, int width, boolean distinct) {
    public static List<LocatedSample> all(List<CheckedSample> samples, FeatureSpace space, Annotation annotation) {
        var locator = space.locator(annotation);
        return Parallel.map(samples.size(), i -> {
            int[] columns = samples.get(i).sample().features().stream()
                    .mapToInt(locator)
                    .toArray();
            BitSet measured = new BitSet(space.size());
            Arrays.stream(columns).filter(column -> column >= 0).forEach(measured::set);
            return new LocatedSample(samples.get(i), columns, measured, space.size(), Indices.areDistinct(columns));
        });
    }

    public int cells() {
        return checked.kept().length;
    }

    /** The values as stored, at these places among the kept cells. The result is the caller's to change. */
    SparseRows read(int[] places) {
        SparseRows rows = checked.sample()
                .matrix()
                .select(Indices.select(checked.kept(), places))
                .moveColumnsInPlace(columns, width);
        return distinct ? rows : rows.canonical();
    }

    /** How many rows make a block that stays in the cache from one step to the next. */
    int blockRows() {
        return (int) Math.max(
                16,
                Math.min(
                        1024,
                        (1L << 17)
                                * cells()
                                / Math.max(1, checked.sample().matrix().entries())));
    }
}
