package org.cellbraid.formats.contents;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;
import org.cellbraid.formats.blocks.Blocks;
import org.cellbraid.formats.blocks.Refusal;
import org.cellbraid.formats.blocks.Regrouper;
import org.cellbraid.formats.blocks.Stored;
import org.cellbraid.solvers.input.BadInputException;

/** The matrices in a file or folder, gathered by its reader. They can be read until this is closed. */
public final class Contents implements Closeable {
    /**
     * One stored matrix, whose values are read only if they are asked for.
     *
     * @param source the file that holds the values
     * @param columns what else is known of each cell
     */
    public record Matrix(
            Path source,
            List<String> cells,
            Map<String, List<String>> columns,
            Features features,
            List<String> notes,
            IOSupplier<Blocks> values) {
        public void checkNames() {
            if (cells.isEmpty() || features.count() == 0) {
                throw new BadInputException(source + ": the matrix is empty");
            }
            Set<String> seen = new HashSet<>(2 * cells.size());
            for (String cell : cells) {
                if (!seen.add(cell)) {
                    throw new BadInputException(
                            "%s: the barcode '%s' is there twice; make the barcodes of a sample unique"
                                    .formatted(source, cell));
                }
            }
        }
    }

    private final List<Matrix> matrices = new ArrayList<>();
    private final List<Closeable> resources = new ArrayList<>();
    private boolean substituted;

    public void add(Matrix matrix) {
        matrices.add(matrix);
    }

    public List<Matrix> matrices() {
        return matrices;
    }

    /** Records that the reader chose another matrix than the file's main one. */
    public void markSubstituted() {
        substituted = true;
    }

    public boolean isSubstituted() {
        return substituted;
    }

    public FileChannel open(Path file) throws IOException {
        return keep(FileChannel.open(file));
    }

    public Regrouper regrouper() {
        return keep(new Regrouper());
    }

    /** A stored matrix by cell, once its shape is seen to fit the names. */
    public IOSupplier<Blocks> byCell(Stored stored, boolean cellsAreRows, int cells, int features) {
        int storedCells = cellsAreRows ? stored.rows() : stored.columns();
        int storedFeatures = cellsAreRows ? stored.columns() : stored.rows();
        if (storedCells != cells || storedFeatures != features) {
            throw new Refusal("the matrix has %d cells and %d features, but %d and %d are named; export it again"
                    .formatted(storedCells, storedFeatures, cells, features));
        }
        return () -> stored.byCell(cellsAreRows, this::regrouper);
    }

    private <T extends Closeable> T keep(T resource) {
        resources.add(resource);
        return resource;
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(resources.toArray(Closeable[]::new));
    }
}
