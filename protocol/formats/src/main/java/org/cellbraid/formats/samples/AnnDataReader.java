package org.cellbraid.formats.samples;

import io.jhdf.HdfFile;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.matrix.CellMatrix;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.SparseRows;

/** Reads the matrix {@code X} of an AnnData file, with its names and the text columns of {@code obs}. */
final class AnnDataReader {
    private AnnDataReader() {}

    static Contents read(Path path) {
        HdfFile file = new HdfFile(path);
        try {
            Node x = file.getChild("X");
            if (x == null
                    || !(file.getChild("obs") instanceof Group obs)
                    || !(file.getChild("var") instanceof Group var)) {
                throw new BadInputException(path + ": an AnnData file needs X, obs and var");
            }
            return new Contents(
                    List.of(new Contents.Part("", index(obs), index(var), matrix(x), columns(obs))), file::close);
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
    }

    private static List<String> index(Group frame) {
        return column(
                frame.getChild(Hdf5.attribute(frame, "_index").orElse("_index").toString()));
    }

    private static Map<String, List<String>> columns(Group frame) {
        Map<String, List<String>> columns = new TreeMap<>();
        for (String name :
                Hdf5.attribute(frame, "column-order").map(Hdf5::texts).orElse(List.of())) {
            Node column = frame.getChild(name);
            if (column instanceof Group || (column instanceof Dataset plain && plain.getJavaType() == String.class)) {
                columns.put(name, column(column));
            }
        }
        return columns;
    }

    private static List<String> column(Node node) {
        if (!(node instanceof Group group)) {
            return Hdf5.texts(((Dataset) node).getData());
        }
        if (group.getChild("codes") instanceof Dataset codes) {
            List<String> categories = column(group.getChild("categories"));
            return Arrays.stream(Hdf5.longs(codes.getData()))
                    .mapToObj(code -> code < 0 ? "" : categories.get((int) code))
                    .toList();
        }
        return column(group.getChild("values"));
    }

    private static CellMatrix matrix(Node node) {
        if (node instanceof Dataset dense) {
            return new DenseRows(dense, dense.getDimensions()[0], dense.getDimensions()[1]);
        }
        Group group = (Group) node;
        int[] shape = Hdf5.ints(Hdf5.attribute(group, "shape").orElseThrow());
        boolean byColumn = Hdf5.attribute(group, "encoding-type").orElse("").equals("csc_matrix");
        CompressedRows stored = new CompressedRows(
                shape[byColumn ? 0 : 1],
                Hdf5.longs(group.getDatasetByPath("indptr").getData()),
                group.getDatasetByPath("indices"),
                group.getDatasetByPath("data"));
        return byColumn ? stored.read(0, stored.rows()).transpose() : stored;
    }

    private record CompressedRows(int columns, long[] starts, Dataset indices, Dataset values) implements CellMatrix {
        @Override
        public int rows() {
            return starts.length - 1;
        }

        @Override
        public long entriesBefore(int row) {
            return starts[row];
        }

        @Override
        public SparseRows read(int from, int to) {
            return new SparseRows(
                    columns,
                    Arrays.stream(starts, from, to + 1)
                            .mapToInt(start -> Math.toIntExact(start - starts[from]))
                            .toArray(),
                    Hdf5.ints(Hdf5.slice(indices, starts[from], starts[to])),
                    Hdf5.floats(Hdf5.slice(values, starts[from], starts[to])));
        }
    }

    private record DenseRows(Dataset values, int rows, int columns) implements CellMatrix {
        @Override
        public long entriesBefore(int row) {
            return (long) row * columns;
        }

        @Override
        public SparseRows read(int from, int to) {
            Object[] block = (Object[]) values.getData(new long[] {from, 0}, new int[] {to - from, columns});
            return SparseRows.of(Dense.stack(Arrays.stream(block)
                    .map(row -> new Dense(1, columns, Hdf5.floats(row)))
                    .toList()));
        }
    }
}
