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
            return new Blocks(columns, starts, this::band);
        }
        Regrouper byCell = regrouper.get();
        long count = (long) down() * across();
        long together = Math.max(1, 4L * Regrouper.RUN_ENTRIES / ((long) tileRows * tileColumns));
        Pipeline.run(
                (int) ((count + together - 1) / together),
                run -> {
                    Entries entries = new Entries(Blocks.ENTRIES);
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

    private SparseRows band(int from, int to) throws IOException {
        float[] values = tiles.read(from, 0);
        int[] starts = new int[to - from + 1];
        int[] indices = new int[values.length];
        int kept = 0;
        for (int row = 0; row < to - from; row++) {
            // In place and without a branch, which the zeros of counts would defeat.
            for (int column = 0, at = row * tileColumns; column < columns; column++) {
                float value = values[at + column];
                values[kept] = value;
                indices[kept] = column;
                kept += -(Float.floatToRawIntBits(value) & Integer.MAX_VALUE) >>> (Integer.SIZE - 1);
            }
            starts[row + 1] = kept;
        }
        return new SparseRows(columns, starts, indices, values);
    }

    private void collect(int top, int left, boolean cellsAreRows, Entries entries) throws IOException {
        float[] values = tiles.read(top, left);
        int width = Math.min(tileColumns, columns - left);
        for (int row = 0; row < Math.min(tileRows, rows - top); row++) {
            for (int column = 0; column < width; column++) {
                float value = values[row * tileColumns + column];
                if (value != 0) {
                    entries.add(
                            cellsAreRows ? top + row : left + column, cellsAreRows ? left + column : top + row, value);
                }
            }
        }
    }
}
