package org.cellbraid.formats.blocks;

import java.util.Arrays;

/** Values on their way to a {@link Regrouper}, in any order. */
public final class Entries {
    private int[] cells;
    private long[] packed;
    private int size;

    /** The expected number only saves reallocation. */
    public Entries(int expected) {
        cells = new int[expected];
        packed = new long[expected];
    }

    public void add(int cell, int feature, float value) {
        if (size == cells.length) {
            cells = Arrays.copyOf(cells, 2 * size + 16);
            packed = Arrays.copyOf(packed, cells.length);
        }
        cells[size] = cell;
        packed[size++] = Regrouper.pack(cell, feature, value);
    }

    public int size() {
        return size;
    }

    public void clear() {
        size = 0;
    }

    int[] cells() {
        return cells;
    }

    long[] packed() {
        return packed;
    }
}
