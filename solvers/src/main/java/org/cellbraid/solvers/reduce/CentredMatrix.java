package org.cellbraid.solvers.reduce;

import java.util.Arrays;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;

/** A sparse matrix less its column means, without filling it in. What a cell's sample did not measure stays zero. */
final class CentredMatrix {
    private final SparseRows matrix;
    private final SparseRows transposed;
    private final SparseRows samples;
    private final SparseRows members;
    private final SparseRows centres;
    private final SparseRows centresTransposed;

    /** @param centres a row for each sample, with the means of the columns that it measured */
    CentredMatrix(SparseRows matrix, int[] sampleOfCell, SparseRows centres) {
        this.matrix = matrix;
        this.centres = centres;
        transposed = matrix.transpose();
        centresTransposed = centres.transpose();
        float[] ones = new float[sampleOfCell.length];
        Arrays.fill(ones, 1);
        samples = new SparseRows(centres.rows(), Indices.all(sampleOfCell.length + 1), sampleOfCell, ones);
        members = samples.transpose();
    }

    int rows() {
        return matrix.rows();
    }

    int columns() {
        return matrix.columns();
    }

    Dense times(Dense right) {
        Dense product = matrix.times(right);
        product.addInPlace(-1, samples.times(centres.times(right)));
        return product;
    }

    Dense transposedTimes(Dense right) {
        Dense product = transposed.times(right);
        product.addInPlace(-1, centresTransposed.times(members.times(right)));
        return product;
    }
}
