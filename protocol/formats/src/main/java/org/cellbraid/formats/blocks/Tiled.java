package org.cellbraid.formats.blocks;

import java.io.IOException;
import java.util.Arrays;
import java.util.function.Supplier;
import org.cellbraid.solvers.matrix.SparseRows;

/** A dense matrix that is read in rectangles, each once. */
public record Tiled(int rows, int columns, int tileRows, int tileColumns, Tiles tiles) implements Stored {
    @FunctionalInterface
    public interface Tiles {
        /** The tile that starts at this place, row after row at its full width. */
        float[] read(int row, int column) throws IOException;
    }

    public Tiled {
        Limits.DENSE_VALUES.check((long) rows * columns);
    }

    /** A matrix that lies row after row, cut into bands. */
    public static Tiled inRows(int rows, int columns, Compressed.Range<float[]> values) {
        int width = Math.max(1, columns);
        int band = Math.max(1, Blocks.ENTRIES / width);
        return new Tiled(
                rows,
                columns,
                band,
                width,
                (row, column) -> values.read((long) row * columns, Math.min(band, rows - row) * columns));
    }

    @Override
    public float[] glimpse() throws IOException {
        return rows == 0 || columns == 0 ? new float[0] : tiles.read(down() / 2 * tileRows, across() / 2 * tileColumns);
    }

    private int down() {
        return (int) ((rows + (tileRows - 1L)) / tileRows);
    }

    private int across() {
        return (int) ((columns + (tileColumns - 1L)) / tileColumns);
    }

    @Override
    public Blocks byCell(boolean cellsAreRows, Supplier<Regrouper> regrouper) {
        if (cellsAreRows && across() == 1) {
            int[] starts = new int[down() + 1];
            Arrays.setAll(starts, band -> (int) Math.min(rows, (long) band * tileRows));
            return new Blocks(columns, starts, (from, to) -> nonzeros(from, 0));
        }
        Regrouper byCell = regrouper.get();
        long count = (long) down() * across();
        long together = Math.max(1, 2L * Regrouper.RUN_ENTRIES / ((long) tileRows * tileColumns));
        InOrder.run(
                (int) ((count + together - 1) / together),
                run -> {
                    Entries entries = new Entries((int) Math.min(Regrouper.RUN_ENTRIES / 2, (long) rows * columns));
                    for (long tile = run * together; tile < Math.min(count, (run + 1) * together); tile++) {
                        collect(
                                (int) (tile / across()) * tileRows,
                                (int) (tile % across()) * tileColumns,
                                cellsAreRows,
                                entries);
                    }
                    return byCell.write(entries);
                },
                byCell::add);
        return cellsAreRows ? byCell.blocks(rows, columns) : byCell.blocks(columns, rows);
    }

    /** A tile's values that are not zero, with rows and columns counted from its corner. */
    private SparseRows nonzeros(int top, int left) throws IOException {
        float[] values = tiles.read(top, left);
        int width = Math.min(tileColumns, columns - left);
        int[] starts = new int[Math.min(tileRows, rows - top) + 1];
        int[] indices = new int[values.length];
        for (int row = 0; row < starts.length - 1; row++) {
            int from = row * tileColumns;
            starts[row + 1] = findNonzeros(values, from, width, indices, starts[row]);
            for (int p = starts[row]; p < starts[row + 1]; p++) {
                values[p] = values[from + indices[p]];
            }
        }
        return new SparseRows(width, starts, indices, values);
    }

    /** Without a branch, which the scattered zeros of counts would defeat. */
    private static int findNonzeros(float[] values, int from, int width, int[] indices, int start) {
        int kept = start;
        for (int column = 0; column < width; column++) {
            indices[kept] = column;
            kept += -(Float.floatToRawIntBits(values[from + column]) & Integer.MAX_VALUE) >>> (Integer.SIZE - 1);
        }
        return kept;
    }

    private void collect(int top, int left, boolean cellsAreRows, Entries entries) throws IOException {
        SparseRows tile = nonzeros(top, left);
        for (int row = top; row < top + tile.rows(); row++) {
            for (int p = tile.starts()[row - top]; p < tile.starts()[row - top + 1]; p++) {
                int column = left + tile.indices()[p];
                entries.add(cellsAreRows ? row : column, cellsAreRows ? column : row, tile.values()[p]);
            }
        }
    }
}
