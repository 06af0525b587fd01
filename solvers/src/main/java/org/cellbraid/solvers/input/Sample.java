package org.cellbraid.solvers.input;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.cellbraid.solvers.matrix.CellMatrix;
import org.cellbraid.solvers.matrix.SparseRows;

/**
 * One assay's measurements of one batch of cells.
 *
 * @param source where it came from, for messages and the summary
 * @param checksum identifies the content, whichever file format held it
 * @param matrix cells by features, with finite values, each row in column order and no stored zero
 * @param columns what else is known of each cell, such as its type or donor
 */
public record Sample(
        String modality,
        String name,
        String source,
        String checksum,
        List<String> cells,
        List<String> features,
        CellMatrix matrix,
        Map<String, List<String>> columns,
        Delivered delivered) {

    /** A sample from a matrix in memory. */
    public static Sample of(
            String modality, String name, List<String> cells, List<String> features, SparseRows matrix) {
        String source = modality + ":" + name;
        if (matrix.rows() != cells.size() || matrix.columns() != features.size()) {
            throw new BadInputException("%s: the matrix is %d x %d, but %d cells and %d features are named"
                    .formatted(source, matrix.rows(), matrix.columns(), cells.size(), features.size()));
        }
        if (!IntStream.range(0, (int) matrix.entries()).allMatch(p -> Float.isFinite(matrix.values()[p]))) {
            throw new BadInputException(source + ": the matrix holds values that are not finite");
        }
        String identity = UUID.randomUUID().toString();
        return new Sample(
                modality, name, source, identity, cells, features, matrix.canonical(), Map.of(), Delivered.NOTHING);
    }
}
