package org.cellbraid.solvers.matrix;

import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.openblas.global.openblas;
import org.cellbraid.solvers.kernels.Kernels;
import org.cellbraid.solvers.parallel.Parallel;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/**
 * Dense products on ND4J, and decompositions on the LAPACK under it. OpenBLAS is held to one thread and large products
 * are cut into blocks here, so that BLAS threads never compete with workers and results do not depend on the cores.
 */
public final class Algebra {
    private static final int BLOCK_ROWS = 2048;

    /** Searches multiply small matrices thousands of times, for which the call into BLAS costs more than the work. */
    private static final long LARGEST_SMALL_PRODUCT = 1 << 19;

    static {
        System.setProperty("org.nd4j.log.initialization", "false");
        Nd4j.getBlasWrapper();
        Nd4j.factory().blas().setMaxThreads(1);
        openblas.blas_set_num_threads(1);
    }

    /** The matrix equals {@code left * diag(values) * right'}, with the values falling. */
    public record Svd(Dense left, float[] values, Dense right) {}

    /** An orthonormal basis of a matrix's columns, and the length of each column's part outside those before it. */
    public record Qr(Dense basis, float[] lengths) {}

    private Algebra() {}

    /** Loads the native libraries, which takes long enough to be worth starting while files are read. */
    public static void load() {
        timesTransposed(Dense.zeros(2, 2), Dense.zeros(2, 2));
    }

    /** {@code a * b} */
    public static Dense times(Dense a, Dense b) {
        return times(a, b, Dense.zeros(a.rows(), b.columns()));
    }

    /** The same, written over a matrix of the product's size. */
    public static Dense times(Dense a, Dense b, Dense result) {
        return (long) a.values().length * b.columns() <= LARGEST_SMALL_PRODUCT
                ? byRows(a, b, result)
                : byRowBlocks(a, b, false, result);
    }

    /** {@code a * b'}: the inner product of every row of one with every row of the other. */
    public static Dense timesTransposed(Dense a, Dense b) {
        return byRowBlocks(a, b, true, Dense.zeros(a.rows(), b.rows()));
    }

    /** {@code a' * b} */
    public static Dense transposedTimes(Dense a, Dense b) {
        Dense result = Dense.zeros(a.columns(), b.columns());
        if (result.values().length > 0 && a.rows() > 0) {
            try (INDArray left = transposeOf(a, 0, a.rows());
                    INDArray right = transposeOf(b, 0, b.rows())) {
                multiply(right, false, left, true, result, 0, result.rows());
            }
        }
        return result;
    }

    private static Dense byRows(Dense a, Dense b, Dense result) {
        int[] rows = Indices.all(b.rows());
        float[] weights = new float[rows.length];
        for (int row = 0; row < a.rows(); row++) {
            System.arraycopy(a.values(), row * weights.length, weights, 0, weights.length);
            Kernels.BEST.combineRows(
                    rows, weights, 0, rows.length, b.values(), b.columns(), result.values(), row * b.columns());
        }
        return result;
    }

    private static Dense byRowBlocks(Dense a, Dense b, boolean transposeB, Dense result) {
        if (result.values().length > 0 && a.columns() > 0) {
            // Wide results get short blocks, which are still in the cache when they are copied out.
            int grain = result.columns() > 256 || a.columns() > 256 ? BLOCK_ROWS / 8 : BLOCK_ROWS;
            try (INDArray right = transposeOf(b, 0, b.rows())) {
                Parallel.forRanges(a.rows(), grain, (from, to) -> {
                    try (INDArray left = transposeOf(a, from, to)) {
                        multiply(right, transposeB, left, false, result, from, to);
                    }
                });
            }
        }
        return result;
    }

    /** Rows laid end to end are the column-major transpose, so {@code (ab)' = b'a'} needs no reordering. */
    private static INDArray transposeOf(Dense matrix, int from, int to) {
        INDArray array = columnMajor(matrix.columns(), to - from);
        floatsOf(array).put(matrix.values(), from * matrix.columns(), (to - from) * matrix.columns());
        return array;
    }

    private static void multiply(INDArray a, boolean flipA, INDArray b, boolean flipB, Dense out, int from, int to) {
        try (INDArray product = columnMajor(out.columns(), to - from)) {
            Nd4j.gemm(a, b, product, flipA, flipB, 1, 0);
            floatsOf(product).get(out.values(), from * out.columns(), (to - from) * out.columns());
        }
    }

    private static INDArray columnMajor(long rows, long columns) {
        return Nd4j.createUninitializedDetached(DataType.FLOAT, 'f', rows, columns);
    }

    private static FloatPointer floatsOf(INDArray array) {
        return new FloatPointer(array.data().addressPointer());
    }

    /** The thin singular value decomposition. */
    public static Svd svd(Dense matrix) {
        int rows = matrix.rows();
        int columns = matrix.columns();
        int rank = Math.min(rows, columns);
        Dense left = Dense.zeros(rows, rank);
        Dense right = Dense.zeros(rank, columns);
        float[] values = new float[rank];
        check(
                "sgesvd",
                openblas.LAPACKE_sgesvd(
                        openblas.LAPACK_ROW_MAJOR,
                        (byte) 'S',
                        (byte) 'S',
                        rows,
                        columns,
                        matrix.values().clone(),
                        columns,
                        values,
                        left.values(),
                        rank,
                        right.values(),
                        columns,
                        new float[rank]));
        return new Svd(left, values, right.transpose());
    }

    /** The QR decomposition of a matrix that has at least as many rows as columns. */
    public static Qr qr(Dense matrix) {
        int rows = matrix.rows();
        int columns = matrix.columns();
        Dense basis = matrix.copy();
        float[] reflectors = new float[columns];
        int order = openblas.LAPACK_ROW_MAJOR;
        check("sgeqrf", openblas.LAPACKE_sgeqrf(order, rows, columns, basis.values(), columns, reflectors));
        float[] lengths = new float[columns];
        for (int column = 0; column < columns; column++) {
            lengths[column] = Math.abs(basis.get(column, column));
        }
        check("sorgqr", openblas.LAPACKE_sorgqr(order, rows, columns, columns, basis.values(), columns, reflectors));
        return new Qr(basis, lengths);
    }

    /** {@code (matrix + ridge * I) ^ exponent}, for a symmetric matrix with no negative eigenvalue. */
    public static Dense power(Dense matrix, double ridge, double exponent) {
        Svd svd = svd(matrix);
        float[] powers = new float[svd.values().length];
        for (int i = 0; i < powers.length; i++) {
            powers[i] = (float) Math.pow(svd.values()[i] + ridge, exponent);
        }
        return timesTransposed(svd.left().scaleColumns(powers), svd.left());
    }

    private static void check(String routine, int status) {
        if (status != 0) {
            throw new ArithmeticException("LAPACK's " + routine + " failed with status " + status);
        }
    }
}
