package org.cellbraid.formats.samples;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.cellbraid.solvers.matrix.CellMatrix;

/** The matrices in a file or folder. They can be read until this is closed. */
public record Contents(List<Part> parts, Closeable resource) implements Closeable {
    /**
     * One matrix as it is stored, cells by features.
     *
     * @param modality what the file says it is, or empty
     */
    public record Part(
            String modality,
            List<String> cells,
            List<String> features,
            CellMatrix matrix,
            Map<String, List<String>> columns) {}

    static Contents inMemory(List<Part> parts) {
        return new Contents(parts, () -> {});
    }

    @Override
    public void close() throws IOException {
        resource.close();
    }
}
