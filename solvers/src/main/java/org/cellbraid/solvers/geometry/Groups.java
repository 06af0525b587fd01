package org.cellbraid.solvers.geometry;

import java.util.Arrays;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseBuilder;
import org.cellbraid.solvers.matrix.SparseRows;

/** Matrices of groups by members, for adding and averaging rows. A negative group is none. */
final class Groups {
    private Groups() {}

    static SparseRows sums(int[] groupOf, int groups) {
        return weighted(groupOf, groups, false);
    }

    static SparseRows means(int[] groupOf, int groups) {
        return weighted(groupOf, groups, true);
    }

    static int count(int[] groupOf) {
        return Arrays.stream(groupOf).max().orElse(-1) + 1;
    }

    /** Each group's total. */
    static float[] totals(int[] groupOf, int groups, float[] values) {
        return sums(groupOf, groups).times(Dense.column(values)).values();
    }

    private static SparseRows weighted(int[] groupOf, int groups, boolean averaged) {
        SparseBuilder matrix = new SparseBuilder(groupOf.length, groups, groupOf.length);
        for (int[] members : Indices.groups(groupOf, groups)) {
            Arrays.stream(members).forEach(member -> matrix.add(member, averaged ? 1f / members.length : 1));
            matrix.endRow();
        }
        return matrix.build();
    }
}
