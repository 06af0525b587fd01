package org.cellbraid.solvers.matrix;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.cellbraid.solvers.kernels.Kernels;

/** A dense matrix, row after row. Operations return a new matrix unless their name says "in place". */
public record Dense(int rows, int columns, float[] values) {
    public Dense {
        if ((long) rows * columns != values.length) {
            throw new IllegalArgumentException(values.length + " values do not fill " + rows + " x " + columns);
        }
    }

    public static Dense zeros(int rows, int columns) {
        return new Dense(rows, columns, new float[Math.multiplyExact(rows, columns)]);
    }

    public static Dense identity(int size) {
        Dense result = zeros(size, size);
        for (int i = 0; i < size; i++) {
            result.set(i, i, 1);
        }
        return result;
    }

    public static Dense gaussian(int rows, int columns, long seed) {
        Dense result = zeros(rows, columns);
        SplittableRandom random = new SplittableRandom(seed);
        for (int i = 0; i < result.values.length; i++) {
            result.values[i] = (float) random.nextGaussian();
        }
        return result;
    }

    /** The rows of all parts, in order. */
    public static Dense stack(List<Dense> parts) {
        Dense result = zeros(parts.stream().mapToInt(Dense::rows).sum(), parts.get(0).columns);
        int at = 0;
        for (Dense part : parts) {
            System.arraycopy(part.values, 0, result.values, at, part.values.length);
            at += part.values.length;
        }
        return result;
    }

    public float get(int row, int column) {
        return values[row * columns + column];
    }

    public void set(int row, int column, float value) {
        values[row * columns + column] = value;
    }

    public Dense copy() {
        return new Dense(rows, columns, values.clone());
    }

    public Dense slice(int from, int to) {
        return new Dense(to - from, columns, Arrays.copyOfRange(values, from * columns, to * columns));
    }

    public Dense select(int[] chosen) {
        Dense result = zeros(chosen.length, columns);
        for (int i = 0; i < chosen.length; i++) {
            result.copyRow(i, this, chosen[i]);
        }
        return result;
    }

    /** The first columns, padded with zeros where there are too few. */
    public Dense withColumns(int count) {
        Dense result = zeros(rows, count);
        for (int row = 0; row < rows; row++) {
            System.arraycopy(values, row * columns, result.values, row * count, Math.min(count, columns));
        }
        return result;
    }

    public void copyRow(int row, Dense source, int sourceRow) {
        System.arraycopy(source.values, sourceRow * columns, values, row * columns, columns);
    }

    /** Adds a multiple of another matrix's row to one of this matrix's. */
    public void addToRow(int row, float factor, Dense source, int sourceRow) {
        Kernels.BEST.addScaled(factor, source.values, sourceRow * columns, values, row * columns, columns);
    }

    public float dot(int row, Dense other, int otherRow) {
        return Kernels.BEST.dot(values, row * columns, other.values, otherRow * columns, columns);
    }

    public Dense transpose() {
        Dense result = zeros(columns, rows);
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                result.values[column * rows + row] = values[row * columns + column];
            }
        }
        return result;
    }

    public float[] columnMeans() {
        float[] weights = new float[rows];
        Arrays.fill(weights, 1f / rows);
        return weightedRowSum(weights);
    }

    public float[] weightedRowSum(float[] weights) {
        float[] sum = new float[columns];
        for (int row = 0; row < rows; row++) {
            Kernels.BEST.addScaled(weights[row], values, row * columns, sum, 0, columns);
        }
        return sum;
    }

    /** Each column's root mean square: its standard deviation, once centred. */
    public float[] columnScales() {
        double[] squares = new double[columns];
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                squares[column] += (double) get(row, column) * get(row, column);
            }
        }
        float[] scales = new float[columns];
        for (int column = 0; column < columns; column++) {
            scales[column] = (float) Math.sqrt(squares[column] / rows);
        }
        return scales;
    }

    public double norm() {
        return Math.sqrt(Kernels.BEST.dot(values, 0, values, 0, values.length));
    }

    public Dense centred() {
        return minusRow(columnMeans());
    }

    public Dense minusRow(float[] subtracted) {
        Dense result = copy();
        for (int row = 0; row < rows; row++) {
            Kernels.BEST.addScaled(-1, subtracted, 0, result.values, row * columns, columns);
        }
        return result;
    }

    public Dense scaled(float factor) {
        Dense result = zeros(rows, columns);
        result.addInPlace(factor, this);
        return result;
    }

    public void addInPlace(float factor, Dense other) {
        Kernels.BEST.addScaled(factor, other.values, 0, values, 0, values.length);
    }

    public Dense scaleColumns(float[] factors) {
        Dense result = copy();
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                result.values[row * columns + column] *= factors[column];
            }
        }
        return result;
    }

    public Dense scaleRows(float[] factors) {
        Dense result = zeros(rows, columns);
        for (int row = 0; row < rows; row++) {
            result.addToRow(row, factors[row], this, row);
        }
        return result;
    }

    /** Rows of length one; a row of zeros stays as it is. */
    public Dense unitRows() {
        float[] factors = new float[rows];
        for (int row = 0; row < rows; row++) {
            factors[row] = (float) (1 / Math.sqrt(Math.max(dot(row, this, row), Float.MIN_NORMAL)));
        }
        return scaleRows(factors);
    }
}
