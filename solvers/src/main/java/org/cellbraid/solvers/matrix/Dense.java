package org.cellbraid.solvers.matrix;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import java.util.function.IntToDoubleFunction;
import org.cellbraid.solvers.kernels.Kernels;
import org.cellbraid.solvers.parallel.Parallel;

/** A dense matrix, row after row. Operations return a new matrix unless their name says "in place". */
public record Dense(int rows, int columns, float[] values) {
    /** Fewer values than this are not worth handing to another core. */
    private static final int SHARED_VALUES = 1 << 18;

    public Dense {
        if ((long) rows * columns != values.length) {
            throw new IllegalArgumentException(values.length + " values do not fill " + rows + " x " + columns);
        }
    }

    public static Dense zeros(int rows, int columns) {
        return new Dense(rows, columns, new float[Math.multiplyExact(rows, columns)]);
    }

    public static float[] filled(int count, float value) {
        float[] values = new float[count];
        Arrays.fill(values, value);
        return values;
    }

    /** One row, in the array given. */
    public static Dense row(float[] values) {
        return new Dense(1, values.length, values);
    }

    /** One column, in the array given. */
    public static Dense column(float[] values) {
        return new Dense(values.length, 1, values);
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
        return weightedRowSum(filled(rows, 1f / rows));
    }

    public float[] weightedRowSum(float[] weights) {
        float[] sum = new float[columns];
        Kernels.BEST.addRows(values, 0, rows, weights, sum);
        return sum;
    }

    /** Each row's inner product with the weights. */
    public float[] weightedColumnSum(float[] weights) {
        float[] sum = new float[rows];
        Parallel.forRanges(
                rows, rowsWorthSharing(), (from, to) -> Kernels.BEST.dotRows(values, from, to, weights, sum));
        return sum;
    }

    public double sum() {
        double sum = 0;
        for (float mean : columnMeans()) {
            sum += mean;
        }
        return sum * rows;
    }

    /** Acts on each row's number, on all cores if the matrix is large. */
    public void forEachRow(IntConsumer action) {
        Parallel.forRanges(rows, rowsWorthSharing(), (from, to) -> {
            for (int row = from; row < to; row++) {
                action.accept(row);
            }
        });
    }

    private int rowsWorthSharing() {
        return (1 + SHARED_VALUES / Kernels.TILE_ROWS / Math.max(1, columns)) * Kernels.TILE_ROWS;
    }

    /** Adds up a value for each row's number, in an order that does not depend on the cores. */
    public double sumOverRows(IntToDoubleFunction value) {
        double[] terms = new double[rows];
        forEachRow(row -> terms[row] = value.applyAsDouble(row));
        double sum = 0;
        for (double term : terms) {
            sum += term;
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

    public void scaleInPlace(float factor) {
        float[] ones = filled(columns, 1);
        forEachRow(row -> Kernels.BEST.multiply(factor, ones, values, row * columns));
    }

    public void addInPlace(float factor, Dense other) {
        Kernels.BEST.addScaled(factor, other.values, 0, values, 0, values.length);
    }

    public Dense scaleColumns(float[] factors) {
        Dense result = copy();
        for (int row = 0; row < rows; row++) {
            Kernels.BEST.multiply(1, factors, result.values, row * columns);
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
