package org.cellbraid.solvers.pipeline;

import java.util.ArrayList;
import java.util.List;
import org.cellbraid.solvers.batch.BatchReference;
import org.cellbraid.solvers.batch.Batches;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.intake.CheckedSample;
import org.cellbraid.solvers.jobs.ArrayStore;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.method.Sketch;
import org.cellbraid.solvers.parallel.Parallel;
import org.cellbraid.solvers.reduce.Basis;
import org.cellbraid.solvers.reduce.FeatureSpace;
import org.cellbraid.solvers.reduce.LocatedSample;
import org.cellbraid.solvers.reduce.Selection;
import org.jspecify.annotations.Nullable;

/**
 * All cells of a modality in reduced coordinates.
 *
 * @param cells the corrected coordinates of the samples' kept cells, sample after sample
 * @param values those cells' normalised values, if fitting the basis has read them all anyway
 */
record ReducedModality(
        Basis basis,
        @Nullable BatchReference batches,
        List<LocatedSample> samples,
        Dense cells,
        @Nullable SparseRows values) {

    private static final int BATCH_SKETCH = 20_000;

    static ReducedModality fit(List<CheckedSample> checked, Settings settings, ArrayStore store) {
        FeatureSpace space = FeatureSpace.join(checked, settings.annotation());
        List<LocatedSample> samples = LocatedSample.all(checked, space, settings.annotation());
        int cells = Selection.cells(samples);
        int[] drawn = Indices.draw(cells, Selection.sketchSize(samples), settings.seed());
        Basis.Fitted fitted = Basis.fit(space, Selection.of(samples, drawn), settings.seed());
        Basis basis = fitted.basis();
        BatchReference batches = fitBatches(basis, samples, settings, store);
        Dense corrected = corrected(basis, batches, samples, settings, store);
        return new ReducedModality(basis, batches, samples, corrected, drawn.length == cells ? fitted.values() : null);
    }

    static ReducedModality with(Basis basis, List<CheckedSample> checked, Settings settings, ArrayStore store) {
        List<LocatedSample> samples = LocatedSample.all(checked, basis.features(), settings.annotation());
        BatchReference batches = fitBatches(basis, samples, settings, store);
        return new ReducedModality(basis, batches, samples, corrected(basis, batches, samples, settings, store), null);
    }

    /** The samples' coordinates under a model that is fitted already. */
    static Dense through(Model.Modality model, List<CheckedSample> checked, Settings settings, ArrayStore store) {
        List<LocatedSample> samples = LocatedSample.all(checked, model.basis().features(), settings.annotation());
        return corrected(model.basis(), model.batches(), samples, settings, store);
    }

    private static @Nullable BatchReference fitBatches(
            Basis basis, List<LocatedSample> samples, Settings settings, ArrayStore store) {
        if (!Batches.areCorrected(settings)) {
            return null;
        }
        double share = Math.min(1, (double) BATCH_SKETCH / Selection.cells(samples));
        List<Dense> batches = new ArrayList<>();
        for (LocatedSample sample : samples) {
            Dense cells = projected(basis, sample, store);
            for (int[] batch : Batches.of(sample.checked(), settings)) {
                int[] drawn = Indices.draw(batch.length, (int) Math.ceil(share * batch.length), settings.seed());
                batches.add(cells.select(Indices.select(batch, drawn)));
            }
        }
        return batches.size() > 1 ? BatchReference.fit(batches, settings.seed()) : null;
    }

    private static Dense corrected(
            Basis basis,
            @Nullable BatchReference reference,
            List<LocatedSample> samples,
            Settings settings,
            ArrayStore store) {
        return Dense.stack(Parallel.map(samples.size(), i -> {
            Dense cells = projected(basis, samples.get(i), store);
            if (reference == null) {
                return cells;
            }
            Dense result = Dense.zeros(cells.rows(), cells.columns());
            for (int[] batch : Batches.of(samples.get(i).checked(), settings)) {
                Dense moved = reference.correct(cells.select(batch));
                for (int row = 0; row < batch.length; row++) {
                    result.copyRow(batch[row], moved, row);
                }
            }
            return result;
        }));
    }

    /** Stored, so that only a change of basis reads counts again. */
    private static Dense projected(Basis basis, LocatedSample sample, ArrayStore store) {
        String key = "reduced/" + basis.id() + "/" + sample.checked().sample().checksum();
        return store.computeIfAbsent(key, Dense.class, () -> basis.project(sample));
    }

    Sketch sketch(long seed) {
        int[] chosen = GeometricSketch.choose(cells, Selection.sketchSize(samples), seed);
        Selection selection = Selection.of(samples, chosen);
        Sample first = samples.get(0).checked().sample();
        return new Sketch(
                first.modality(),
                first.source(),
                basis.features(),
                basis.chosen(),
                selection.ids(),
                values != null ? values : selection.normalised(basis.normalization()),
                cells.select(chosen),
                new int[0]);
    }
}
