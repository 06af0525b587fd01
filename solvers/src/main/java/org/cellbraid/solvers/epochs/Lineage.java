package org.cellbraid.solvers.epochs;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.method.ClusterId;

/**
 * How one modality's clusters descend from those of an earlier model.
 *
 * @param ids for each new cluster, the id of the earlier one that it continues, or an id of its own
 * @param keptCells how many of the cells in both models keep their id
 */
public record Lineage(int[] ids, int keptCells, List<Change.Regrouping> splits, List<Change.Regrouping> merges) {
    /** The cells at {@code beforeRows} of the earlier model are those at {@code afterRows} of the new one. */
    public static Lineage trace(String modality, int[] before, int[] beforeRows, int[] after, int[] afterRows) {
        int earlier = Arrays.stream(before).max().orElse(-1) + 1;
        int later = Arrays.stream(after).max().orElse(-1) + 1;
        Dense shared = Dense.zeros(earlier, later);
        for (int i = 0; i < beforeRows.length; i++) {
            shared.values()[before[beforeRows[i]] * later + after[afterRows[i]]]++;
        }
        int[] ids = new int[later];
        Arrays.fill(ids, -1);
        BitSet continued = new BitSet();
        int kept = 0;
        for (int pair : Indices.sortedBy(earlier * later, pair -> -shared.values()[pair])) {
            if (shared.values()[pair] > 0 && ids[pair % later] < 0 && !continued.get(pair / later)) {
                ids[pair % later] = pair / later;
                continued.set(pair / later);
                kept += (int) shared.values()[pair];
            }
        }
        for (int cluster = 0, fresh = earlier; cluster < later; cluster++) {
            ids[cluster] = ids[cluster] >= 0 ? ids[cluster] : fresh++;
        }
        IntFunction<String> oldName = cluster -> new ClusterId(modality, cluster).label();
        IntFunction<String> newName = cluster -> oldName.apply(ids[cluster]);
        return new Lineage(
                ids, kept, regroupings(shared, oldName, newName), regroupings(shared.transpose(), newName, oldName));
    }

    /** The rows that each hold most of two or more columns. */
    private static List<Change.Regrouping> regroupings(
            Dense shared, IntFunction<String> rowName, IntFunction<String> columnName) {
        float[] means = shared.columnMeans();
        return IntStream.range(0, shared.rows())
                .mapToObj(row -> new Change.Regrouping(
                        rowName.apply(row),
                        IntStream.range(0, shared.columns())
                                .filter(column -> shared.get(row, column) > 0.501 * means[column] * shared.rows())
                                .mapToObj(columnName)
                                .toList()))
                .filter(regrouping -> regrouping.parts().size() > 1)
                .toList();
    }
}
