package org.cellbraid.solvers.matrix;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A cells-by-features matrix that is read in blocks of rows, from any number of threads, and need not fit in memory. */
public interface CellMatrix {
    int rows();

    int columns();

    /** The stored entries in the rows before this one; {@code rows()} gives them all. */
    long entriesBefore(int row);

    /** The rows from one up to another, in new arrays that are the caller's to change. */
    SparseRows read(int from, int to);

    default long entries() {
        return entriesBefore(rows());
    }

    /** The first row of each block of about a million entries, and then the number of rows. */
    default int[] blockStarts() {
        IntStream.Builder starts = IntStream.builder().add(0);
        int start = 0;
        for (int row = 1; row < rows(); row++) {
            if (entriesBefore(row) - entriesBefore(start) >= 1 << 20 || row - start >= 2048) {
                starts.add(row);
                start = row;
            }
        }
        return starts.add(rows()).build().toArray();
    }

    /** The chosen rows, in the order given. Runs of adjacent rows are read together. */
    default SparseRows select(int[] chosen) {
        List<SparseRows> runs = new ArrayList<>();
        int start = 0;
        for (int i = 1; i <= chosen.length; i++) {
            if (i == chosen.length || chosen[i] != chosen[i - 1] + 1) {
                runs.add(read(chosen[start], chosen[i - 1] + 1));
                start = i;
            }
        }
        return SparseRows.stack(columns(), runs);
    }
}
