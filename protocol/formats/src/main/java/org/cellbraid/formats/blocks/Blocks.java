package org.cellbraid.formats.blocks;

import java.io.IOException;
import java.util.stream.IntStream;
import org.cellbraid.solvers.matrix.SparseRows;

/**
 * A cells-by-features matrix as runs of cells that can be read in any order, from any thread. Entries are as the file
 * has them: unchecked, perhaps unsorted or repeated.
 *
 * @param starts the first cell of each block, and then the number of cells
 */
public record Blocks(int features, int[] starts, Source source) {
    /** About as many entries as make a block that stays in the cache from one step to the next. */
    static final int ENTRIES = 1 << 18;

    private static final int MOST_CELLS = 1 << 16;

    @FunctionalInterface
    public interface Source {
        SparseRows read(int from, int to) throws IOException;
    }

    /** Cuts rows into blocks, given the number of entries before each row and, last, of all. */
    public static int[] cut(long[] entriesBefore) {
        int rows = entriesBefore.length - 1;
        IntStream.Builder starts = IntStream.builder().add(0);
        for (int row = 1, start = 0; row <= rows; row++) {
            if (row == rows || entriesBefore[row] - entriesBefore[start] >= ENTRIES || row - start >= MOST_CELLS) {
                starts.add(row);
                start = row;
            }
        }
        return starts.build().toArray();
    }

    public int cells() {
        return starts[count()];
    }

    public int count() {
        return starts.length - 1;
    }

    public SparseRows read(int block) throws IOException {
        return source.read(starts[block], starts[block + 1]);
    }
}
