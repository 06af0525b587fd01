package org.cellbraid.solvers.matrix;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.cellbraid.solvers.kernels.Kernels;
import org.cellbraid.solvers.parallel.Parallel;

/**
 * A sparse matrix in memory, in compressed rows. Row {@code r} holds the entries from {@code starts[r]} up to
 * {@code starts[r + 1]}, in any order; the arrays may be longer than the last row needs.
 */
public record SparseRows(int columns, int[] starts, int[] indices, float[] values) implements CellMatrix {
    public static SparseRows of(Dense dense) {
        SparseBuilder builder = new SparseBuilder(dense.columns(), dense.rows(), dense.rows());
        for (int row = 0; row < dense.rows(); row++) {
            for (int column = 0; column < dense.columns(); column++) {
                builder.add(column, dense.get(row, column));
            }
            builder.endRow();
        }
        return builder.build();
    }

    /** The rows of all parts, in order. */
    public static SparseRows stack(int columns, List<SparseRows> parts) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        int[] starts = new int[parts.stream().mapToInt(SparseRows::rows).sum() + 1];
        int entries =
                Math.toIntExact(parts.stream().mapToLong(SparseRows::entries).sum());
        SparseRows result = new SparseRows(columns, starts, new int[entries], new float[entries]);
        int row = 0;
        for (SparseRows part : parts) {
            int at = starts[row];
            System.arraycopy(part.indices, 0, result.indices, at, (int) part.entries());
            System.arraycopy(part.values, 0, result.values, at, (int) part.entries());
            for (int r = 1; r <= part.rows(); r++) {
                starts[++row] = at + part.starts[r];
            }
        }
        return result;
    }

    @Override
    public int rows() {
        return starts.length - 1;
    }

    @Override
    public long entriesBefore(int row) {
        return starts[row];
    }

    @Override
    public SparseRows read(int from, int to) {
        int[] shifted = new int[to - from + 1];
        Arrays.setAll(shifted, i -> starts[from + i] - starts[from]);
        return new SparseRows(
                columns,
                shifted,
                Arrays.copyOfRange(indices, starts[from], starts[to]),
                Arrays.copyOfRange(values, starts[from], starts[to]));
    }

    public Dense toDense() {
        Dense result = Dense.zeros(rows(), columns);
        for (int row = 0; row < rows(); row++) {
            for (int p = starts[row]; p < starts[row + 1]; p++) {
                result.values()[row * columns + indices[p]] += values[p];
            }
        }
        return result;
    }

    /** The transpose, with each row's entries in order. */
    public SparseRows transpose() {
        int entries = (int) entries();
        int[] newStarts = new int[columns + 1];
        for (int p = 0; p < entries; p++) {
            newStarts[indices[p] + 1]++;
        }
        for (int column = 0; column < columns; column++) {
            newStarts[column + 1] += newStarts[column];
        }
        SparseRows result = new SparseRows(rows(), newStarts, new int[entries], new float[entries]);
        int[] next = newStarts.clone();
        for (int row = 0; row < rows(); row++) {
            scatter(row, next, result);
        }
        return result;
    }

    private void scatter(int row, int[] next, SparseRows transposed) {
        for (int p = starts[row]; p < starts[row + 1]; p++) {
            int at = next[indices[p]]++;
            transposed.indices[at] = row;
            transposed.values[at] = values[p];
        }
    }

    public Dense times(Dense right) {
        int width = right.columns();
        Dense result = Dense.zeros(rows(), width);
        Parallel.forRanges(rows(), 256, (from, to) -> {
            for (int row = from; row < to; row++) {
                Kernels.BEST.combineRows(
                        indices,
                        values,
                        starts[row],
                        starts[row + 1],
                        right.values(),
                        width,
                        result.values(),
                        row * width);
            }
        });
        return result;
    }

    /** The product with another sparse matrix, with each row's entries in order. */
    public SparseRows times(SparseRows right) {
        int[] blocks = blockStarts();
        return stack(right.columns, Parallel.map(blocks.length - 1, block -> {
            int from = blocks[block];
            int to = blocks[block + 1];
            SparseBuilder product = new SparseBuilder(right.columns, to - from, starts[to] - starts[from]);
            for (int row = from; row < to; row++) {
                accumulateProduct(row, right, product);
            }
            return product.build();
        }));
    }

    private void accumulateProduct(int row, SparseRows right, SparseBuilder product) {
        for (int p = starts[row]; p < starts[row + 1]; p++) {
            for (int q = right.starts[indices[p]]; q < right.starts[indices[p] + 1]; q++) {
                product.accumulate(right.indices[q], values[p] * right.values[q]);
            }
        }
        product.endRow();
    }

    /** Moves column {@code c} to {@code targets[c]}. A negative target drops it, and columns that meet are added. */
    public SparseRows mapColumns(int[] targets, int newColumns) {
        SparseRows moved = read(0, rows()).moveColumnsInPlace(targets, newColumns);
        return Indices.areDistinct(targets) ? moved : moved.canonical();
    }

    /** The same in this matrix's arrays, which it thereby gives up. Columns that meet stay separate entries. */
    public SparseRows moveColumnsInPlace(int[] targets, int newColumns) {
        for (int row = 0, from = 0; row < rows(); row++) {
            int to = starts[row + 1];
            starts[row + 1] = moveEntries(from, to, targets, starts[row]);
            from = to;
        }
        return new SparseRows(newColumns, starts, indices, values);
    }

    private int moveEntries(int from, int to, int[] targets, int start) {
        int at = start;
        for (int p = from; p < to; p++) {
            int target = targets[indices[p]];
            indices[at] = target;
            values[at] = values[p];
            // No branch: whether a column stays is too irregular to predict.
            at += ~target >>> 31;
        }
        return at;
    }

    /** The same matrix with each row in order, repeated entries added up, and no stored zero. */
    public SparseRows canonical() {
        if (IntStream.range(0, rows()).allMatch(this::rowIsCanonical)) {
            return this;
        }
        SparseBuilder result = new SparseBuilder(columns, rows(), (int) entries());
        for (int row = 0; row < rows(); row++) {
            for (int p = starts[row]; p < starts[row + 1]; p++) {
                result.accumulate(indices[p], values[p]);
            }
            result.endRow();
        }
        return result.build();
    }

    private boolean rowIsCanonical(int row) {
        int previous = -1;
        for (int p = starts[row]; p < starts[row + 1]; p++) {
            if (indices[p] <= previous || values[p] == 0) {
                return false;
            }
            previous = indices[p];
        }
        return true;
    }

    public float rowSum(int row) {
        double sum = 0;
        for (int p = starts[row]; p < starts[row + 1]; p++) {
            sum += values[p];
        }
        return (float) sum;
    }
}
