package org.cellbraid.formats.samples;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.cellbraid.solvers.intake.ValueCheck;
import org.cellbraid.solvers.matrix.CellMatrix;
import org.cellbraid.solvers.matrix.SparseRows;

/** Adds up a matrix as it passes. It keeps only what the intake checks read: each row's size, and a few rows. */
final class Tally implements Scan.Destination<Tally.Block>, CellMatrix {
    record Block(int firstCell, int[] starts, double sum, Map<Integer, SparseRows> examined) {}

    private final int columns;
    private final long[] starts;
    private final int[] examinedRows;
    private final Map<Integer, SparseRows> examined = new HashMap<>();
    private double sum;

    Tally(int rows, int columns) {
        this.columns = columns;
        starts = new long[rows + 1];
        examinedRows = ValueCheck.examinedRows(rows);
    }

    @Override
    public Block prepare(int firstCell, SparseRows rows) {
        double total = 0;
        for (int p = 0, end = (int) rows.entries(); p < end; p++) {
            total += rows.values()[p];
        }
        Map<Integer, SparseRows> kept = new HashMap<>();
        for (int row : examinedRows) {
            if (row >= firstCell && row < firstCell + rows.rows()) {
                kept.put(row, rows.read(row - firstCell, row - firstCell + 1));
            }
        }
        return new Block(firstCell, rows.starts(), total, kept);
    }

    @Override
    public void append(Block block) {
        for (int row = 1; row < block.starts.length; row++) {
            starts[block.firstCell + row] = starts[block.firstCell] + block.starts[row];
        }
        sum += block.sum;
        examined.putAll(block.examined);
    }

    double sum() {
        return sum;
    }

    @Override
    public int rows() {
        return starts.length - 1;
    }

    @Override
    public int columns() {
        return columns;
    }

    @Override
    public long entriesBefore(int row) {
        return starts[row];
    }

    @Override
    public SparseRows read(int from, int to) {
        return SparseRows.stack(
                columns,
                IntStream.range(from, to)
                        .mapToObj(row -> requireNonNull(examined.get(row)))
                        .toList());
    }
}
