package org.cellbraid.solvers.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class MatrixTest {
    private static Dense sparse(int rows, int columns, long seed) {
        Dense matrix = Dense.gaussian(rows, columns, seed);
        for (int i = 0; i < matrix.values().length; i++) {
            matrix.values()[i] = matrix.values()[i] > 0.5 ? matrix.values()[i] : 0;
        }
        return matrix;
    }

    @Property(tries = 40, seed = "1")
    void everyWayToMultiplyAgrees(
            @ForAll @IntRange(min = 1, max = 600) int rows,
            @ForAll @IntRange(min = 1, max = 30) int inner,
            @ForAll @IntRange(min = 1, max = 300) int columns) {
        Dense a = sparse(rows, inner, 1);
        Dense b = sparse(inner, columns, 2);
        float[] expected = SparseRows.of(a).times(b).values();

        for (Dense product : List.of(
                Algebra.times(a, b),
                Algebra.timesTransposed(a, b.transpose()),
                Algebra.transposedTimes(a.transpose(), b),
                SparseRows.of(a.transpose()).transpose().times(SparseRows.of(b)).toDense())) {
            product.addInPlace(-1, new Dense(rows, columns, expected));
            assertThat(product.norm()).isLessThan(1e-3);
        }
    }

    @Property(tries = 20, seed = "1")
    void theSvdRebuildsItsMatrix(
            @ForAll @IntRange(min = 1, max = 20) int rows, @ForAll @IntRange(min = 1, max = 20) int columns) {
        Dense matrix = Dense.gaussian(rows, columns, 1);

        Algebra.Svd svd = Algebra.svd(matrix);

        assertThat(Algebra.timesTransposed(svd.left().scaleColumns(svd.values()), svd.right())
                        .values())
                .containsExactly(matrix.values(), within(1e-4f));
    }

    @Test
    void canonicalRowsAreSortedSummedAndFreeOfZeros() {
        SparseRows messy =
                new SparseRows(4, new int[] {0, 4, 5}, new int[] {3, 1, 3, 2, 0}, new float[] {1, 2, 4, 0, 7});

        SparseRows clean = messy.canonical();

        assertThat(clean.starts()).containsExactly(0, 2, 3);
        assertThat(clean.indices()).startsWith(1, 3, 0);
        assertThat(clean.values()).startsWith(2, 5, 7);
    }

    @Test
    void columnsThatMeetAreAdded() {
        SparseRows row = SparseRows.of(new Dense(1, 4, new float[] {1, 2, 3, 4}));

        SparseRows mapped = row.mapColumns(new int[] {1, -1, 1, 0}, 2);

        assertThat(mapped.entries()).isEqualTo(2);
        assertThat(mapped.toDense().values()).containsExactly(4, 4);
    }
}
