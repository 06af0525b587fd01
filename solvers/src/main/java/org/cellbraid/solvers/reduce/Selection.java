package org.cellbraid.solvers.reduce;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.cellbraid.solvers.input.CellId;
import org.cellbraid.solvers.input.Values;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.parallel.Parallel;

/** Some cells of a modality: for each of its samples, places among the kept cells. */
public record Selection(List<LocatedSample> samples, List<int[]> places) {
    /** How many of the samples' cells hold about this many entries, within bounds. */
    public static int affordable(List<LocatedSample> samples, long entries, int fewest, int most) {
        long all = samples.stream()
                .mapToLong(sample -> sample.checked().sample().matrix().entries())
                .sum();
        return (int) Math.min(most, Math.max(fewest, entries * cells(samples) / Math.max(1, all)));
    }

    public static int cells(List<LocatedSample> samples) {
        return samples.stream().mapToInt(LocatedSample::cells).sum();
    }

    /** @param chosen rising places among the kept cells of all samples, one sample after another */
    public static Selection of(List<LocatedSample> samples, int[] chosen) {
        List<int[]> places = new ArrayList<>();
        int first = 0;
        int from = 0;
        for (LocatedSample sample : samples) {
            int offset = first;
            int to = from;
            while (to < chosen.length && chosen[to] < offset + sample.cells()) {
                to++;
            }
            places.add(
                    Arrays.stream(chosen, from, to).map(cell -> cell - offset).toArray());
            first += sample.cells();
            from = to;
        }
        return new Selection(samples, places);
    }

    /** The number of each chosen cell's sample. */
    public int[] sampleOfCell() {
        return IntStream.range(0, samples.size())
                .flatMap(sample -> Arrays.stream(places.get(sample)).map(place -> sample))
                .toArray();
    }

    /** For each feature, how many of the chosen cells it was measured in. */
    int[] measuredIn() {
        int[] counts = new int[samples.get(0).width()];
        for (int i = 0; i < samples.size(); i++) {
            int cells = places.get(i).length;
            samples.get(i).measured().stream().forEach(feature -> counts[feature] += cells);
        }
        return counts;
    }

    public List<CellId> ids() {
        return IntStream.range(0, samples.size())
                .boxed()
                .flatMap(sample -> Arrays.stream(places.get(sample))
                        .mapToObj(samples.get(sample).checked()::cell))
                .toList();
    }

    /** Rows of one sample, as it stores them. */
    record Block(SparseRows rows, Values values) {}

    List<Block> read() {
        List<Supplier<Block>> reads = new ArrayList<>();
        for (int i = 0; i < samples.size(); i++) {
            LocatedSample sample = samples.get(i);
            int[] all = places.get(i);
            for (int from = 0; from < all.length; from += sample.blockRows()) {
                int[] some = Arrays.copyOfRange(all, from, Math.min(all.length, from + sample.blockRows()));
                reads.add(() -> new Block(sample.read(some), sample.checked().values()));
            }
        }
        return Parallel.map(reads.size(), i -> reads.get(i).get());
    }

    /** The chosen cells' normalised values. */
    public SparseRows normalised(Normalization normalization) {
        return normalization.apply(read());
    }
}
