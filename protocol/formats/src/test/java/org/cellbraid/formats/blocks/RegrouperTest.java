package org.cellbraid.formats.blocks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.SparseRows;
import org.junit.jupiter.api.Test;

class RegrouperTest {
    @Property(tries = 40, seed = "1")
    void everyLayoutGivesTheSameCells(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 300) int cells,
            @ForAll @IntRange(min = 1, max = 70) int tile)
            throws IOException {
        Random random = new Random(seed);
        Dense matrix = Dense.zeros(cells, 1 + random.nextInt(40));
        IntStream.range(0, cells)
                .forEach(i -> matrix.values()[random.nextInt(matrix.values().length)] = 1 + random.nextInt(500));
        Dense flipped = matrix.transpose();

        for (Stored stored : List.of(
                compressed(matrix),
                new Transposed(compressed(flipped)),
                tiled(matrix, tile),
                new Transposed(tiled(flipped, tile)))) {
            try (Regrouper regrouper = new Regrouper()) {
                Blocks blocks = stored.byCell(true, () -> regrouper);
                List<SparseRows> read = new ArrayList<>();
                InOrder.<SparseRows>run(blocks.count(), blocks::read, read::add);

                assertThat(SparseRows.stack(matrix.columns(), read).toDense().values())
                        .isEqualTo(matrix.values());
            }
        }
    }

    private static Stored compressed(Dense matrix) {
        SparseRows rows = SparseRows.of(matrix);
        return new Compressed(
                rows.columns(),
                Arrays.stream(rows.starts()).asLongStream().toArray(),
                (from, count) -> Arrays.copyOfRange(rows.indices(), (int) from, (int) from + count),
                (from, count) -> Arrays.copyOfRange(rows.values(), (int) from, (int) from + count));
    }

    private static Stored tiled(Dense matrix, int size) {
        return new Tiled(matrix.rows(), matrix.columns(), size, size, (top, left) -> {
            float[] tile = new float[size * size];
            for (int row = top; row < Math.min(matrix.rows(), top + size); row++) {
                System.arraycopy(
                        matrix.values(),
                        row * matrix.columns() + left,
                        tile,
                        (row - top) * size,
                        Math.min(size, matrix.columns() - left));
            }
            return tile;
        });
    }

    @Test
    void parallelWorkKeepsTheOrderAndReportsTheEarliestFailure() {
        List<Integer> seen = new ArrayList<>();

        assertThatThrownBy(() -> InOrder.<Integer>run(
                        5000,
                        item -> {
                            if (item >= 3000) {
                                throw new Refusal("item " + item);
                            }
                            return item;
                        },
                        seen::add))
                .hasMessage("item 3000");
        assertThat(seen).isEqualTo(IntStream.range(0, 3000).boxed().toList());
    }
}
