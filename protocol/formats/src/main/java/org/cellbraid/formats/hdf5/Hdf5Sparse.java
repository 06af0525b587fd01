package org.cellbraid.formats.hdf5;

import java.io.IOException;
import org.cellbraid.formats.blocks.Compressed;
import org.cellbraid.formats.blocks.Limits;
import org.cellbraid.formats.blocks.Refusal;

/** A group of {@code data}, {@code indices} and {@code indptr}, as AnnData and Cell Ranger store a sparse matrix. */
public final class Hdf5Sparse {
    private Hdf5Sparse() {}

    /** The rows are the axis that {@code indptr} runs along. */
    public static Compressed read(Hdf5Node group, long rows, long columns) throws IOException {
        Hdf5Array pointers = group.get("indptr").array();
        Hdf5Array indices = group.get("indices").array();
        Hdf5Array values = group.get("data").array();
        Limits.NONZEROS.check(values.length());
        Limits.FEATURES.check(columns);
        if (pointers.length() != Limits.CELLS.check(rows) + 1) {
            throw Refusal.damaged("the shape of %s calls for %d numbers in indptr, but there are %d"
                    .formatted(group.path(), rows + 1, pointers.length()));
        }
        long[] starts = pointers.longs();
        long entries = starts[starts.length - 1];
        if (indices.length() != values.length() || entries > values.length()) {
            throw Refusal.damaged("%s has %d values and %d indices, but indptr calls for %d"
                    .formatted(group.path(), values.length(), indices.length(), entries));
        }
        return new Compressed((int) columns, starts, indices::indices, values::floats);
    }
}
