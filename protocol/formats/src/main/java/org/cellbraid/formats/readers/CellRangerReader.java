package org.cellbraid.formats.readers;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cellbraid.formats.blocks.Refusal;
import org.cellbraid.formats.contents.Contents;
import org.cellbraid.formats.contents.Features;
import org.cellbraid.formats.contents.ReadOptions;
import org.cellbraid.formats.hdf5.Hdf5Node;
import org.cellbraid.formats.hdf5.Hdf5Sparse;

/** Reads Cell Ranger's HDF5 matrices: one group {@code matrix} since version 3, and a group for each genome before. */
final class CellRangerReader {
    private CellRangerReader() {}

    static void read(Path file, Hdf5Node root, ReadOptions options, Contents contents) throws IOException {
        Hdf5Node group = group(root, options);
        List<String> cells = group.get("barcodes").array().texts();
        Features features = group.find("features").isPresent()
                ? Features.typed(texts(group, "features/name"), texts(group, "features/feature_type"), file)
                : Features.untyped(group.get("gene_names").array().texts(), file);
        List<String> intervals = texts(group, "features/interval");
        long[] shape = group.get("shape").array().longs();
        contents.add(new Contents.Matrix(
                file,
                cells,
                Map.of(),
                intervals.isEmpty() ? features : features.withStartSites(texts(group, "features/id"), intervals),
                List.of(),
                contents.byCell(Hdf5Sparse.read(group, shape[1], shape[0]), true, cells.size(), features.count())));
    }

    private static Hdf5Node group(Hdf5Node root, ReadOptions options) {
        List<String> matrices = root.names().stream()
                .filter(name -> root.find(name + "/indptr").isPresent()
                        && root.find(name + "/barcodes").isPresent())
                .toList();
        if (matrices.isEmpty()) {
            throw new Refusal("it holds no matrix of AnnData, MuData, Loom or Cell Ranger; export one of those");
        }
        return root.get(
                matrices.size() == 1
                        ? matrices.get(0)
                        : options.get(ReadOptions.GENOME)
                                .filter(matrices::contains)
                                .orElseThrow(() -> new Refusal(
                                        "it holds the genomes " + matrices + "; choose one with --genome")));
    }

    private static List<String> texts(Hdf5Node group, String path) throws IOException {
        Optional<Hdf5Node> list = group.find(path);
        return list.isPresent() ? list.get().array().texts() : List.of();
    }
}
