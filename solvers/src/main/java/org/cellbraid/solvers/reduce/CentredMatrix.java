package org.cellbraid.solvers.reduce;

import java.util.Arrays;
import java.util.List;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseBuilder;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.parallel.Parallel;

/** A sparse matrix less its column means, without filling it in. What a cell's sample did not measure stays zero. */
final class CentredMatrix {
    private final SparseRows matrix;
    private final SparseRows transposed;
    private final SparseRows samples;
    private final SparseRows members;
    private final Dense means;

    /** A row for each sample with the means of the columns that it lacks, which are given back after centring. */
    private final SparseRows gaps;

    private final SparseRows gapsTransposed;

    /** @param missing for each sample, the columns that it did not measure */
    CentredMatrix(SparseRows matrix, int[] sampleOfCell, Dense means, List<int[]> missing) {
        this.matrix = matrix;
        this.means = means;
        transposed = matrix.transpose();
        SparseBuilder builder = new SparseBuilder(matrix.columns(), missing.size(), 0);
        for (int[] columns : missing) {
            Arrays.stream(columns).forEach(column -> builder.add(column, means.get(column, 0)));
            builder.endRow();
        }
        gaps = builder.build();
        gapsTransposed = gaps.transpose();
        float[] ones = Dense.filled(sampleOfCell.length, 1);
        samples = new SparseRows(missing.size(), Indices.all(sampleOfCell.length + 1), sampleOfCell, ones);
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
        product.addInPlace(1, samples.times(gaps.times(right).minusRow(right.weightedRowSum(means.values()))));
        return product;
    }

    Dense transposedTimes(Dense right) {
        Dense product = transposed.times(right);
        Dense bySample = members.times(right);
        Dense total = Dense.row(bySample.columnMeans()).scaled(bySample.rows());
        Parallel.forRanges(columns(), 4096, (from, to) -> {
            for (int column = from; column < to; column++) {
                product.addToRow(column, -means.get(column, 0), total, 0);
                for (int p = gapsTransposed.starts()[column]; p < gapsTransposed.starts()[column + 1]; p++) {
                    product.addToRow(
                            column,
                            gapsTransposed.values()[p],
                            bySample,
                            gapsTransposed.indices()[p]);
                }
            }
        });
        return product;
    }
}
