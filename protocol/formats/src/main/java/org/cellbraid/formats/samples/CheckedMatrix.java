package org.cellbraid.formats.samples;

import org.cellbraid.formats.text.Reading;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.matrix.CellMatrix;
import org.cellbraid.solvers.matrix.SparseRows;

/** A matrix from a user's file, whose rows are checked and put in order as they are read. */
record CheckedMatrix(Contents.Part part, String source) implements CellMatrix {
    @Override
    public int rows() {
        return part.matrix().rows();
    }

    @Override
    public int columns() {
        return part.matrix().columns();
    }

    @Override
    public long entriesBefore(int row) {
        return part.matrix().entriesBefore(row);
    }

    @Override
    public SparseRows read(int from, int to) {
        return Reading.of(source, () -> {
            SparseRows rows = part.matrix().read(from, to);
            for (int row = 0; row < rows.rows(); row++) {
                check(rows, row, part.cells().get(from + row));
            }
            return rows.canonical();
        });
    }

    private void check(SparseRows rows, int row, String cell) {
        for (int p = rows.starts()[row]; p < rows.starts()[row + 1]; p++) {
            int column = rows.indices()[p];
            if (column < 0 || column >= rows.columns()) {
                throw new BadInputException(
                        "%s: cell '%s' has a value for feature number %d, but there are only %d features"
                                .formatted(source, cell, column + 1, rows.columns()));
            }
            if (!Float.isFinite(rows.values()[p])) {
                throw new BadInputException(
                        "%s: cell '%s' has %s for feature '%s'; remove or fill in values that are not finite"
                                .formatted(
                                        source,
                                        cell,
                                        rows.values()[p],
                                        part.features().get(column)));
            }
        }
    }
}
