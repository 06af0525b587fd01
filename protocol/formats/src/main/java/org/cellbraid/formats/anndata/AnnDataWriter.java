package org.cellbraid.formats.anndata;

import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import io.jhdf.api.WritableGroup;
import io.jhdf.api.WritableNode;
import io.jhdf.exceptions.HdfException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.cellbraid.formats.blocks.Transfers;
import org.cellbraid.formats.hdf5.Hdf5Node;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.SparseRows;

/** Writes the elements of an {@code .h5ad} file. No group is left empty, which can corrupt what jhdf writes. */
public final class AnnDataWriter implements Closeable {
    private static final int BAND_VALUES = 1 << 20;
    private static final int MOST_BAND_ROWS = 1024;

    /** Gives some rows of a dense matrix when they are due. */
    @FunctionalInterface
    public interface Rows {
        Dense read(int from, int to);
    }

    private record Pending(String path, int columns, List<Stretch> stretches) {}

    /** A run of a dense matrix's rows, numbered from zero. */
    public record Stretch(int count, Rows rows) {
        public static Stretch of(Dense matrix) {
            return new Stretch(matrix.rows(), matrix::slice);
        }
    }

    private final Path path;
    private final WritableHdfFile file;
    private final Map<String, WritableGroup> groups = new HashMap<>();
    private final List<Pending> pending = new ArrayList<>();

    public AnnDataWriter(Path path) throws IOException {
        this.path = path;
        try {
            file = encoded(HdfFile.write(path), "anndata", "0.1.0");
        } catch (HdfException e) {
            throw failure(e);
        }
    }

    /**
     * Writes {@code obs} or {@code var}.
     *
     * @param columns at least one. A list of texts becomes categories, in which an empty text is missing; an array of
     *     texts or floats stays as it is
     */
    public void frame(String name, List<String> index, Map<String, ?> columns) {
        WritableGroup frame = encoded(file.putGroup(name), "dataframe", "0.2.0");
        frame.putAttribute("_index", "_index");
        frame.putAttribute("column-order", columns.keySet().toArray(String[]::new));
        array(frame, "_index", index.toArray(String[]::new));
        columns.forEach((title, values) -> {
            if (values instanceof List<?> texts) {
                categorical(frame.putGroup(title), texts);
            } else {
                array(frame, title, values);
            }
        });
    }

    private static void categorical(WritableGroup column, List<?> values) {
        encoded(column, "categorical", "0.2.0").putAttribute("ordered", (byte) 0);
        String[] categories = values.stream()
                .distinct()
                .map(String::valueOf)
                .filter(text -> !text.isEmpty())
                .sorted()
                .toArray(String[]::new);
        Map<Object, Integer> codes = new HashMap<>();
        Arrays.stream(categories).forEach(category -> codes.put(category, codes.size()));
        // jhdf writes no empty array.
        array(column, "categories", categories.length == 0 ? new String[] {""} : categories);
        array(
                column,
                "codes",
                values.stream().mapToInt(value -> codes.getOrDefault(value, -1)).toArray());
    }

    /** Writes {@code X}, in two bytes a value where all are whole numbers that fit. */
    public void counts(SparseRows matrix) {
        short[] counts = new short[(int) matrix.entries()];
        boolean fit = true;
        for (int p = 0; p < counts.length; p++) {
            counts[p] = (short) matrix.values()[p];
            fit &= counts[p] == matrix.values()[p];
        }
        sparse("X", matrix, fit ? counts : Arrays.copyOf(matrix.values(), counts.length));
    }

    /** @param name {@code X}, or a name such as {@code obsp/coupling} */
    public void sparse(String name, SparseRows matrix) {
        sparse(name, matrix, Arrays.copyOf(matrix.values(), (int) matrix.entries()));
    }

    private void sparse(String name, SparseRows matrix, Object values) {
        WritableGroup group = encoded(parentOf(name).putGroup(lastOf(name)), "csr_matrix", "0.1.0");
        group.putAttribute("shape", new long[] {matrix.rows(), matrix.columns()});
        group.putDataset("data", values);
        int[] indices = matrix.indices();
        group.putDataset(
                "indices",
                indices.length == matrix.entries() ? indices : Arrays.copyOf(indices, (int) matrix.entries()));
        group.putDataset("indptr", matrix.starts());
    }

    /** jhdf takes only whole arrays. It is given one row of zeros many times, and the values replace them at the end. */
    public void dense(String name, int columns, List<Stretch> stretches) {
        float[][] zeros = new float[stretches.stream().mapToInt(Stretch::count).sum()][];
        Arrays.fill(zeros, new float[columns]);
        array(parentOf(name), lastOf(name), zeros);
        pending.add(new Pending(name, columns, stretches));
    }

    /** Writes an entry of {@code uns}. */
    public void note(String name, String text) {
        encoded(parentOf("uns/" + name).putDataset(name, text), "string", "0.2.0");
    }

    private WritableGroup parentOf(String name) {
        int slash = name.indexOf('/');
        return slash < 0
                ? file
                : groups.computeIfAbsent(
                        name.substring(0, slash), group -> encoded(file.putGroup(group), "dict", "0.1.0"));
    }

    private static String lastOf(String name) {
        return name.substring(name.indexOf('/') + 1);
    }

    private static void array(WritableGroup group, String name, Object values) {
        encoded(group.putDataset(name, values), values instanceof String[] ? "string-array" : "array", "0.2.0");
    }

    private static <T extends WritableNode> T encoded(T node, String type, String version) {
        node.putAttribute("encoding-type", type);
        node.putAttribute("encoding-version", version);
        return node;
    }

    @Override
    public void close() throws IOException {
        try {
            file.close();
        } catch (HdfException e) {
            throw failure(e);
        }
        try (FileChannel channel = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            for (Pending matrix : pending) {
                fill(
                        channel,
                        matrix,
                        Hdf5Node.root(channel)
                                .orElseThrow()
                                .get(matrix.path)
                                .array()
                                .place());
            }
        }
    }

    private static void fill(FileChannel channel, Pending matrix, long start) throws IOException {
        int band = Math.max(1, Math.min(MOST_BAND_ROWS, BAND_VALUES / matrix.columns));
        long place = start;
        for (Stretch stretch : matrix.stretches) {
            for (int from = 0; from < stretch.count; from += band) {
                float[] values = stretch.rows
                        .read(from, Math.min(stretch.count, from + band))
                        .values();
                ByteBuffer bytes =
                        ByteBuffer.allocate(values.length * Float.BYTES).order(ByteOrder.nativeOrder());
                bytes.asFloatBuffer().put(values);
                Transfers.write(channel, place, bytes);
                place += bytes.capacity();
            }
        }
    }

    private IOException failure(HdfException e) {
        return new IOException(
                path + " cannot be written: " + ExceptionUtils.getRootCause(e).getMessage(), e);
    }
}
