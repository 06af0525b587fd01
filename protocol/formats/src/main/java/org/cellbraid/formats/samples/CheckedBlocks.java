package org.cellbraid.formats.samples;

import java.io.IOException;
import java.util.Arrays;
import org.cellbraid.formats.blocks.Blocks;
import org.cellbraid.formats.blocks.InOrder;
import org.cellbraid.formats.blocks.Refusal;
import org.cellbraid.formats.contents.Contents;
import org.cellbraid.solvers.matrix.SparseRows;
import org.jspecify.annotations.Nullable;

/** A user's matrix, whose blocks are checked and put in order as they are read. */
final class CheckedBlocks {
    private static final int LARGEST_FINITE = Float.floatToRawIntBits(Float.MAX_VALUE);

    private final Contents.Matrix matrix;
    private final Blocks blocks;
    private float @Nullable [] means;

    CheckedBlocks(Contents.Matrix matrix, Blocks blocks) {
        this.matrix = matrix;
        this.blocks = blocks;
    }

    int count() {
        return blocks.count();
    }

    int firstCell(int block) {
        return blocks.starts()[block];
    }

    /** From now on a missing value is its feature's mean over the cells that have one. Gives how many are missing. */
    long fillInMissingValues() {
        double[] sums = new double[blocks.features()];
        int[] missing = new int[sums.length];
        InOrder.<SparseRows>run(count(), this::ordered, rows -> {
            for (int p = 0; p < rows.entries(); p++) {
                if (Float.isNaN(rows.values()[p])) {
                    missing[rows.indices()[p]]++;
                } else if (Float.isFinite(rows.values()[p])) {
                    sums[rows.indices()[p]] += rows.values()[p];
                }
            }
        });
        float[] found = new float[sums.length];
        for (int feature = 0; feature < found.length; feature++) {
            found[feature] = (float) (sums[feature] / Math.max(1, blocks.cells() - missing[feature]));
        }
        means = found;
        return Arrays.stream(missing).asLongStream().sum();
    }

    /** Rows as a {@link Sample} promises them. */
    SparseRows read(int block) throws IOException {
        SparseRows stored = blocks.read(block);
        if (isSound(stored)) {
            return stored;
        }
        SparseRows rows = ordered(block, stored);
        boolean filled = false;
        for (int p = 0, end = (int) rows.entries(); p < end; p++) {
            if (means != null && Float.isNaN(rows.values()[p])) {
                rows.values()[p] = means[rows.indices()[p]];
                filled = true;
            } else if (!Float.isFinite(rows.values()[p])) {
                throw new Refusal("cell '%s' has %s for feature '%s'; remove or fill in values that are not finite"
                        .formatted(
                                cellAt(block, rows, p),
                                Float.isNaN(rows.values()[p]) ? "a missing value (NaN)" : "an infinite value",
                                featureAt(rows.indices()[p])));
            }
        }
        return filled ? rows.canonical() : rows;
    }

    private static boolean isSound(SparseRows rows) {
        int faults = 0;
        for (int row = 0; row < rows.rows() && faults >= 0; row++) {
            faults = faultsIn(rows, rows.starts()[row], rows.starts()[row + 1]);
        }
        return faults >= 0;
    }

    /** Negative if an index is out of order or range, or a value is zero or not finite. The loop has no branch. */
    private static int faultsIn(SparseRows rows, int from, int to) {
        int[] indices = rows.indices();
        float[] values = rows.values();
        int indexFaults = 0;
        int valueFaults = 0;
        int least = 0;
        for (int p = from; p < to; p++) {
            indexFaults |= indices[p] | (indices[p] - least);
            least = indices[p] + 1;
            int magnitude = Float.floatToRawIntBits(values[p]) & Integer.MAX_VALUE;
            valueFaults |= (magnitude - 1) | (LARGEST_FINITE - magnitude);
        }
        return indexFaults | valueFaults | least | (rows.columns() - least);
    }

    private SparseRows ordered(int block) throws IOException {
        return ordered(block, blocks.read(block));
    }

    private SparseRows ordered(int block, SparseRows rows) {
        for (int p = 0, end = (int) rows.entries(); p < end; p++) {
            if (rows.indices()[p] < 0 || rows.indices()[p] >= rows.columns()) {
                throw Refusal.damaged("cell '%s' has a value for feature number %d, of %d features"
                        .formatted(cellAt(block, rows, p), rows.indices()[p] + 1L, rows.columns()));
            }
        }
        return rows.canonical();
    }

    private String cellAt(int block, SparseRows rows, int entry) {
        int row = 0;
        while (rows.starts()[row + 1] <= entry) {
            row++;
        }
        return matrix.cells().get(firstCell(block) + row);
    }

    private String featureAt(int column) {
        return matrix.features().parts().stream()
                .filter(part -> Arrays.binarySearch(part.places(), column) >= 0)
                .map(part -> part.names().get(Arrays.binarySearch(part.places(), column)))
                .findFirst()
                .orElseThrow();
    }
}
