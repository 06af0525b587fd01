package org.cellbraid.formats.store;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.cellbraid.formats.blocks.WriteFailure;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.matrix.CellMatrix;
import org.cellbraid.solvers.matrix.SparseRows;

/** Writes a {@link SampleFile} block by block, as the rows come. */
public final class SampleWriter implements Closeable {
    /** Some rows' bytes, with where each row starts in those and among their entries. */
    public record Block(byte[] bytes, int[] offsets, int[] starts) {}

    private final OutputStream out;
    private final PackedRows matrix;
    private final MessageDigest digest = Checksums.digest();
    private int rows;

    public SampleWriter(Path file, int cells, int features) throws IOException {
        out = Files.newOutputStream(file);
        matrix = new PackedRows(file, features, new long[cells + 1], new long[cells + 1]);
    }

    /** From any thread. */
    public static Block pack(SparseRows rows) {
        return PackedRows.pack(rows);
    }

    /** @throws WriteFailure if the file cannot be written */
    public void append(Block block) {
        int count = block.starts.length - 1;
        try {
            out.write(block.bytes, 0, block.offsets[count]);
        } catch (IOException e) {
            throw new WriteFailure(e);
        }
        for (int row = 1; row <= count; row++) {
            matrix.starts()[rows + row] = matrix.starts()[rows] + block.starts[row];
            matrix.offsets()[rows + row] = matrix.offsets()[rows] + block.offsets[row];
            // A row's own checksum stands for it.
            digest.update(block.bytes, block.offsets[row] - Integer.BYTES, Integer.BYTES);
        }
        rows += count;
    }

    /** The rows in the file, once they are all there. */
    public CellMatrix matrix() {
        return matrix;
    }

    /** Writes all of the sample but its matrix, and returns it as stored, with its checksum. */
    public Sample finish(Sample sample) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream footer = new DataOutputStream(bytes);
        PackedTexts.write(footer, sample.cells());
        List<String> features = PackedTexts.of(sample.features());
        PackedTexts.write(footer, features);
        Map<String, List<String>> columns = new TreeMap<>(sample.columns());
        PackedTexts.write(footer, columns.keySet());
        for (List<String> column : columns.values()) {
            PackedTexts.write(footer, column);
        }
        ByteBuffer table = ByteBuffer.allocate(2 * Long.BYTES * matrix.starts().length);
        table.asLongBuffer().put(matrix.starts()).put(matrix.offsets());
        footer.write(table.array());
        PackedTexts.write(footer, PackedGenes.texts(sample.delivered().genes()));
        digest.update(bytes.toByteArray());
        String checksum = Checksums.finish(digest);
        PackedTexts.write(footer, List.of(sample.modality(), sample.name(), sample.source(), checksum));
        PackedTexts.write(footer, sample.delivered().notes());
        Envelope.write(bytes.toByteArray(), out);
        return new Sample(
                sample.modality(),
                sample.name(),
                sample.source(),
                checksum,
                sample.cells(),
                features,
                matrix,
                columns,
                sample.delivered());
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
