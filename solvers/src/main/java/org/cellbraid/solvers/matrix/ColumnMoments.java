package org.cellbraid.solvers.matrix;

/** For each column of a sparse matrix: its stored entries, their sum and the sum of their squares. */
public record ColumnMoments(int[] entries, double[] sums, double[] squares) {
    public static ColumnMoments of(SparseRows matrix) {
        int columns = matrix.columns();
        ColumnMoments moments = new ColumnMoments(new int[columns], new double[columns], new double[columns]);
        for (int row = 0; row < matrix.rows(); row++) {
            moments.include(matrix, row);
        }
        return moments;
    }

    private void include(SparseRows matrix, int row) {
        for (int p = matrix.starts()[row]; p < matrix.starts()[row + 1]; p++) {
            int column = matrix.indices()[p];
            double value = matrix.values()[p];
            entries[column]++;
            sums[column] += value;
            squares[column] += value * value;
        }
    }

    /** The mean over this many cells, of which those with no entry count as zero. */
    public double mean(int column, int cells) {
        return sums[column] / Math.max(cells, 1);
    }

    public double variance(int column, int cells) {
        double mean = mean(column, cells);
        return Math.max(0, squares[column] / Math.max(cells, 1) - mean * mean);
    }
}
