package org.cellbraid.formats.anndata;

import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import io.jhdf.api.WritableGroup;
import io.jhdf.api.WritableNode;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.cellbraid.solvers.matrix.SparseRows;

/** Writes the elements of an {@code .h5ad} file. No group is left empty, which can corrupt what jhdf writes. */
public final class AnnDataWriter implements AutoCloseable {
    private final WritableHdfFile file;

    public AnnDataWriter(Path path) {
        file = encoded(HdfFile.write(path), "anndata", "0.1.0");
    }

    /** Writes {@code obs} or {@code var}, with at least one column of categories. */
    public void frame(String name, List<String> index, Map<String, List<String>> columns) {
        WritableGroup frame = encoded(file.putGroup(name), "dataframe", "0.2.0");
        frame.putAttribute("_index", "_index");
        frame.putAttribute("column-order", columns.keySet().toArray(String[]::new));
        texts(frame, "_index", index);
        columns.forEach((title, values) -> {
            WritableGroup column = encoded(frame.putGroup(title), "categorical", "0.2.0");
            column.putAttribute("ordered", false);
            List<String> categories = values.stream().distinct().sorted().toList();
            texts(column, "categories", categories);
            encoded(
                    column.putDataset(
                            "codes",
                            values.stream()
                                    .mapToInt(value -> Collections.binarySearch(categories, value))
                                    .toArray()),
                    "array",
                    "0.2.0");
        });
    }

    /** Writes {@code X}, whose values must be whole numbers that fit two bytes. */
    public void counts(SparseRows matrix) {
        WritableGroup group = encoded(file.putGroup("X"), "csr_matrix", "0.1.0");
        group.putAttribute("shape", new long[] {matrix.rows(), matrix.columns()});
        short[] counts = new short[(int) matrix.entries()];
        for (int p = 0; p < counts.length; p++) {
            counts[p] = (short) matrix.values()[p];
        }
        group.putDataset("data", counts);
        group.putDataset(
                "indices",
                matrix.indices().length == counts.length
                        ? matrix.indices()
                        : Arrays.copyOf(matrix.indices(), counts.length));
        group.putDataset("indptr", matrix.starts());
    }

    private static void texts(WritableGroup group, String name, List<String> texts) {
        encoded(group.putDataset(name, texts.toArray(String[]::new)), "string-array", "0.2.0");
    }

    private static <T extends WritableNode> T encoded(T node, String type, String version) {
        node.putAttribute("encoding-type", type);
        node.putAttribute("encoding-version", version);
        return node;
    }

    @Override
    public void close() {
        file.close();
    }
}
