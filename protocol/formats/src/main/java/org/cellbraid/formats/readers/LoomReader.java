package org.cellbraid.formats.readers;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.cellbraid.formats.blocks.Refusal;
import org.cellbraid.formats.contents.Contents;
import org.cellbraid.formats.contents.Features;
import org.cellbraid.formats.contents.ReadOptions;
import org.cellbraid.formats.hdf5.Hdf5Node;

/** Reads a Loom file, whose dense matrix has genes as rows. */
final class LoomReader {
    private LoomReader() {}

    static void read(Path file, Hdf5Node root, ReadOptions options, Contents contents) throws IOException {
        Hdf5Node matrix = options.get(ReadOptions.LAYER)
                .filter(layer -> !layer.equals(ReadOptions.MAIN_LAYER))
                .map(layer -> root.find("layers/" + layer)
                        .orElseThrow(() -> new Refusal("it has no layer '" + layer + "'; correct --layer")))
                .orElseGet(() -> root.get("matrix"));
        DataFrame ofCells = new DataFrame(root.get("col_attrs"), root);
        List<String> cells = ofCells.first("CellID", "obs_names", "cell_names", "cell_id", "barcode", "colnames");
        List<String> genes = new DataFrame(root.get("row_attrs"), root)
                .first("Gene", "var_names", "gene_names", "gene_name", "Accession", "rownames");
        if (cells.isEmpty() || genes.isEmpty()) {
            throw new Refusal("it names no cells or no genes; add col_attrs/CellID and row_attrs/Gene");
        }
        Map<String, List<String>> columns = ofCells.categories(cells.size());
        columns.values().removeIf(cells::equals);
        contents.add(new Contents.Matrix(
                file,
                cells,
                columns,
                Features.untyped(genes, file),
                List.of(),
                contents.byCell(matrix.array().matrix(), false, cells.size(), genes.size())));
    }
}
