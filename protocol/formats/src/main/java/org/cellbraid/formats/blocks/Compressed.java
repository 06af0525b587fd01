package org.cellbraid.formats.blocks;

import java.io.IOException;
import java.util.Arrays;
import java.util.function.Supplier;
import org.cellbraid.solvers.matrix.SparseRows;

/**
 * A sparse matrix in compressed rows.
 *
 * @param starts the number of entries before each row, and then of all
 */
public record Compressed(int columns, long[] starts, Range<int[]> indices, Range<float[]> values) implements Stored {
    private static final int GLIMPSED = 10_000;

    @FunctionalInterface
    public interface Range<T> {
        T read(long from, int count) throws IOException;
    }

    public Compressed {
        for (int row = 0; row < starts.length; row++) {
            if (row == 0 ? starts[0] != 0 : starts[row] < starts[row - 1]) {
                throw Refusal.damaged("indptr does not rise from zero, at place " + row);
            }
        }
        Limits.NONZEROS.check(starts[starts.length - 1]);
    }

    @Override
    public int rows() {
        return starts.length - 1;
    }

    @Override
    public float[] glimpse() throws IOException {
        int count = (int) Math.min(GLIMPSED, starts[rows()]);
        return values.read((starts[rows()] - count) / 2, count);
    }

    @Override
    public Blocks byCell(boolean cellsAreRows, Supplier<Regrouper> regrouper) {
        if (cellsAreRows) {
            for (int row = 0; row < rows(); row++) {
                Limits.VALUES_OF_A_CELL.check(starts[row + 1] - starts[row]);
            }
            return new Blocks(columns, Blocks.cut(starts), this::read);
        }
        Regrouper byCell = regrouper.get();
        long entries = starts[rows()];
        InOrder.run(
                (int) Math.floorDiv(entries + Regrouper.RUN_ENTRIES - 1, Regrouper.RUN_ENTRIES),
                run -> byCell.write(transposed((long) run * Regrouper.RUN_ENTRIES)),
                byCell::add);
        return byCell.blocks(columns, rows());
    }

    private SparseRows read(int from, int to) throws IOException {
        int[] local = new int[to - from + 1];
        Arrays.setAll(local, row -> (int) (starts[from + row] - starts[from]));
        int count = local[to - from];
        return new SparseRows(columns, local, indices.read(starts[from], count), values.read(starts[from], count));
    }

    private Entries transposed(long from) throws IOException {
        int count = (int) Math.min(Regrouper.RUN_ENTRIES, starts[rows()] - from);
        int[] cells = indices.read(from, count);
        float[] numbers = values.read(from, count);
        int found = Arrays.binarySearch(starts, from);
        int feature = found >= 0 ? found : -found - 2;
        Entries entries = new Entries(count);
        for (int i = 0; i < count; i++) {
            while (starts[feature + 1] <= from + i) {
                feature++;
            }
            if (cells[i] < 0 || cells[i] >= columns) {
                throw Refusal.damaged("feature number %d has a value for cell number %d, of %d cells"
                        .formatted(feature + 1, cells[i] + 1L, columns));
            }
            entries.add(cells[i], feature, numbers[i]);
        }
        return entries;
    }
}
