package org.cellbraid.solvers.links;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.cellbraid.solvers.matrix.SparseBuilder;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.method.Sketch;

/** Features of two sketches that measure one thing. Each side's features are added up. */
record Tie(String name, int[] left, int[] right) {
    static SharedFeatures share(List<Tie> ties, Sketch left, Sketch right) {
        return new SharedFeatures(
                ties.stream().map(Tie::name).toList(), sums(left, ties, Tie::left), sums(right, ties, Tie::right));
    }

    private static SparseRows sums(Sketch sketch, List<Tie> ties, Function<Tie, int[]> side) {
        SparseBuilder members = new SparseBuilder(sketch.features().size(), ties.size(), ties.size());
        for (Tie tie : ties) {
            Arrays.stream(side.apply(tie)).forEach(feature -> members.accumulate(feature, 1));
            members.endRow();
        }
        return sketch.values().times(members.build().transpose());
    }
}
