package org.cellbraid.solvers.matrix;

import java.util.Arrays;

/** Builds a sparse matrix row by row. One row uses either {@link #add} or {@link #accumulate}; zeros are left out. */
public final class SparseBuilder {
    private final int columns;
    private int[] starts;
    private int[] indices;
    private float[] values;
    private int rows;
    private int entries;
    private float[] sums = new float[0];
    private long[] touched = new long[0];

    /** The expected sizes only save reallocation. */
    public SparseBuilder(int columns, int expectedRows, int expectedEntries) {
        this.columns = columns;
        starts = new int[expectedRows + 1];
        indices = new int[expectedEntries];
        values = new float[expectedEntries];
    }

    /** Appends an entry whose column the current row does not have yet. */
    public void add(int column, float value) {
        if (value == 0) {
            return;
        }
        if (entries == indices.length) {
            indices = Arrays.copyOf(indices, Math.addExact(entries, entries / 2 + 16));
            values = Arrays.copyOf(values, indices.length);
        }
        indices[entries] = column;
        values[entries++] = value;
    }

    /** Adds to an entry of the current row, whose entries then come out in column order. */
    public void accumulate(int column, float value) {
        if (sums.length == 0) {
            sums = new float[columns];
            touched = new long[(columns + Long.SIZE - 1) / Long.SIZE];
        }
        sums[column] += value;
        touched[column >>> 6] |= 1L << column;
    }

    public void endRow() {
        for (int word = 0; word < touched.length; word++) {
            for (long bits = touched[word]; bits != 0; bits &= bits - 1) {
                int column = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
                add(column, sums[column]);
                sums[column] = 0;
            }
            touched[word] = 0;
        }
        if (++rows == starts.length) {
            starts = Arrays.copyOf(starts, 2 * rows);
        }
        starts[rows] = entries;
    }

    public SparseRows build() {
        return new SparseRows(columns, Arrays.copyOf(starts, rows + 1), indices, values);
    }
}
