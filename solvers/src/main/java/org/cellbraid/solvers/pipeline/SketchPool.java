package org.cellbraid.solvers.pipeline;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.cellbraid.solvers.input.CellId;
import org.cellbraid.solvers.jobs.ArrayStore;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.method.Sketch;
import org.cellbraid.solvers.place.Placement;
import org.cellbraid.solvers.reduce.Basis;
import org.cellbraid.solvers.reduce.LocatedSample;
import org.cellbraid.solvers.reduce.Selection;
import org.jspecify.annotations.Nullable;

/**
 * A modality's sketch, with what it takes to let new cells compete for its places. It is kept in the store between
 * fits, so that a warm fit reads the new samples and nothing else.
 *
 * @param samples the checksums of the samples that have competed
 * @param ranking absent for as long as every cell has a place
 */
record SketchPool(
        List<String> samples,
        String source,
        @Nullable GeometricSketch ranking,
        List<CellId> cells,
        Dense luck,
        SparseRows values,
        Dense reduced) {
    private static final int MOST_CELLS = 12_000;
    private static final long MOST_ENTRIES = 8_000_000;
    private static final int FEWEST_CELLS = 4_000;

    private record Contest(@Nullable GeometricSketch ranking, int[] chosen) {
        static Contest of(@Nullable GeometricSketch known, Dense cells, Dense luck, int places, long seed) {
            if (cells.rows() <= places) {
                return new Contest(known, Indices.all(cells.rows()));
            }
            GeometricSketch ranking = known != null ? known : GeometricSketch.fit(cells, seed);
            return new Contest(ranking, ranking.choose(cells, luck, places));
        }
    }

    /** @param values the normalised values of all the cells, if they are at hand */
    static SketchPool of(
            Reduction reduction, List<LocatedSample> samples, Dense cells, @Nullable SparseRows values, long seed) {
        Dense luck = GeometricSketch.luck(samples, seed);
        Contest contest = Contest.of(null, cells, luck, capacity(samples), seed);
        int[] chosen = contest.chosen();
        Selection selection = Selection.of(samples, chosen);
        return new SketchPool(
                checksums(samples).toList(),
                samples.get(0).checked().sample().source(),
                contest.ranking(),
                selection.ids(),
                luck.select(chosen),
                values != null && chosen.length == cells.rows()
                        ? values
                        : selection.normalised(reduction.basis().normalization()),
                cells.select(chosen));
    }

    /** The pool after the cells of more samples have competed. */
    SketchPool with(Reduction reduction, List<LocatedSample> added, Dense addedCells, long seed) {
        int held = cells.size();
        Dense allCells = Dense.stack(List.of(reduced, addedCells));
        Dense allLuck = Dense.stack(List.of(luck, GeometricSketch.luck(added, seed)));
        Contest contest = Contest.of(ranking, allCells, allLuck, Math.max(held, capacity(added)), seed);
        int[] chosen = contest.chosen();
        int[] staying = Arrays.stream(chosen).filter(cell -> cell < held).toArray();
        int[] entering = Arrays.stream(chosen)
                .filter(cell -> cell >= held)
                .map(cell -> cell - held)
                .toArray();
        Selection selection = Selection.of(added, entering);
        return new SketchPool(
                Stream.concat(samples.stream(), checksums(added)).toList(),
                source,
                contest.ranking(),
                Stream.concat(Arrays.stream(staying).mapToObj(cells::get), selection.ids().stream())
                        .toList(),
                allLuck.select(chosen),
                SparseRows.stack(
                        values.columns(),
                        List.of(
                                values.select(staying),
                                selection.normalised(reduction.basis().normalization()))),
                allCells.select(chosen));
    }

    /** @param previous the placement whose clusters the next ones continue, if any */
    Sketch sketch(String modality, Basis basis, Optional<Placement> previous) {
        int[] prior = previous.map(placement -> Arrays.stream(placement.rowsOf(cells))
                        .map(row -> row < 0 ? -1 : placement.fit().clusters()[row])
                        .toArray())
                .orElse(new int[0]);
        return new Sketch(modality, source, basis.features(), basis.chosen(), cells, values, reduced, prior);
    }

    /** One pool is kept for a basis; a fit that was cancelled may have left a later one than the model's. */
    static Optional<SketchPool> load(Model.Modality modality, ArrayStore store) {
        return store.get(key(modality.reduction().basis()), SketchPool.class)
                .filter(pool -> pool.samples.equals(modality.samples()));
    }

    void save(Basis basis, ArrayStore store) {
        store.put(key(basis), this);
    }

    private static String key(Basis basis) {
        return Reduction.key(basis, "sketch");
    }

    private static int capacity(List<LocatedSample> samples) {
        return Selection.affordable(samples, MOST_ENTRIES, FEWEST_CELLS, MOST_CELLS);
    }

    private static Stream<String> checksums(List<LocatedSample> samples) {
        return samples.stream().map(sample -> sample.checked().sample().checksum());
    }
}
