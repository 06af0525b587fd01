package org.cellbraid.solvers.pipeline;

import java.util.Arrays;
import java.util.List;
import org.cellbraid.solvers.batch.BatchReference;
import org.cellbraid.solvers.batch.Batches;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.intake.CheckedSample;
import org.cellbraid.solvers.jobs.ArrayStore;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.parallel.Parallel;
import org.cellbraid.solvers.reduce.Basis;
import org.cellbraid.solvers.reduce.LocatedSample;
import org.cellbraid.solvers.reduce.Selection;
import org.jspecify.annotations.Nullable;

/**
 * Takes any sample of a modality to its corrected coordinates.
 *
 * @param batches absent where nothing is corrected
 */
public record Reduction(Basis basis, @Nullable BatchReference batches) {
    private static final int BATCH_SKETCH = 20_000;

    /** Fits the batch correction, if it is asked for and there are two batches or more. */
    static Reduction fit(Basis basis, List<LocatedSample> samples, Settings settings, ArrayStore store) {
        double share = Math.min(1, (double) BATCH_SKETCH / Selection.cells(samples));
        List<Dense> batches = Parallel.map(samples.size(), i -> {
                    Dense cells = projected(basis, samples.get(i), store);
                    return Arrays.stream(Batches.of(samples.get(i).checked(), settings))
                            .map(batch -> cells.select(Indices.select(
                                    batch,
                                    Indices.draw(
                                            batch.length, (int) Math.ceil(share * batch.length), settings.seed()))))
                            .toList();
                })
                .stream()
                .flatMap(List::stream)
                .toList();
        return new Reduction(
                basis,
                Batches.areCorrected(settings) && batches.size() > 1
                        ? BatchReference.fit(batches, settings.seed())
                        : null);
    }

    /** This reduction made ready for a second batch, if it was fitted on one, whose sketch then is the reference. */
    Reduction forNewBatches(Dense sketch, Settings settings) {
        return batches != null || !Batches.areCorrected(settings)
                ? this
                : new Reduction(basis, BatchReference.fit(List.of(sketch), settings.seed()));
    }

    List<LocatedSample> locate(List<CheckedSample> samples, Settings settings) {
        return LocatedSample.all(samples, basis.features(), settings.annotation());
    }

    /** The coordinates of the samples' kept cells, sample after sample. */
    Dense apply(List<LocatedSample> samples, Settings settings, ArrayStore store) {
        return Dense.stack(Parallel.map(samples.size(), i -> corrected(samples.get(i), settings, store)));
    }

    private Dense corrected(LocatedSample sample, Settings settings, ArrayStore store) {
        Dense cells = projected(basis, sample, store);
        if (batches == null) {
            return cells;
        }
        Dense result = Dense.zeros(cells.rows(), cells.columns());
        for (int[] batch : Batches.of(sample.checked(), settings)) {
            Dense moved = batches.correct(cells.select(batch));
            for (int row = 0; row < batch.length; row++) {
                result.copyRow(batch[row], moved, row);
            }
        }
        return result;
    }

    /** Stored, so that only a change of basis reads counts again. */
    static Dense projected(Basis basis, LocatedSample sample, ArrayStore store) {
        return store.computeIfAbsent(
                key(basis, sample.checked().sample().checksum()), Dense.class, () -> basis.project(sample));
    }

    /** Where something that holds only for one basis is stored. */
    static String key(Basis basis, String name) {
        return "reduced/" + basis.id() + "/" + name;
    }
}
