package org.cellbraid.formats.store;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.cellbraid.solvers.input.Delivered;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.matrix.CellMatrix;
import org.cellbraid.solvers.parallel.Parallel;

/** A sample parsed once into an immutable file: its {@link PackedRows}, then all else in an {@link Envelope}. */
public final class SampleFile {
    private static final int BLOCKS_AT_ONCE = 4 * Parallel.cores();

    private SampleFile() {}

    /** Writes the sample block by block, and returns it as stored, with its checksum. */
    public static Sample write(Sample sample, Path file) throws IOException {
        CellMatrix matrix = sample.matrix();
        long[] starts = new long[matrix.rows() + 1];
        long[] offsets = new long[matrix.rows() + 1];
        int[] blocks = matrix.blockStarts();
        MessageDigest digest = Checksums.digest();
        try (OutputStream out = Files.newOutputStream(file)) {
            int row = 0;
            for (int next = 0; next < blocks.length - 1; next += BLOCKS_AT_ONCE) {
                int first = next;
                for (PackedRows.Block block : Parallel.map(
                        Math.min(BLOCKS_AT_ONCE, blocks.length - 1 - first),
                        i -> PackedRows.pack(matrix.read(blocks[first + i], blocks[first + i + 1])))) {
                    out.write(block.bytes().array());
                    for (int i = 0, end = 0; i < block.lengths().length; i++, row++) {
                        starts[row + 1] = starts[row] + block.entries()[i];
                        offsets[row + 1] = offsets[row] + block.lengths()[i];
                        end += block.lengths()[i];
                        digest.update(block.bytes().array(), end - Integer.BYTES, Integer.BYTES);
                    }
                }
            }
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            DataOutputStream footer = new DataOutputStream(bytes);
            writeTexts(footer, sample.cells());
            writeTexts(footer, sample.features());
            Map<String, List<String>> columns = new TreeMap<>(sample.columns());
            writeTexts(footer, columns.keySet());
            for (List<String> column : columns.values()) {
                writeTexts(footer, column);
            }
            ByteBuffer table = ByteBuffer.allocate(2 * Long.BYTES * starts.length);
            table.asLongBuffer().put(starts).put(offsets);
            footer.write(table.array());
            digest.update(bytes.toByteArray());
            String checksum = Checksums.finish(digest);
            writeTexts(footer, List.of(sample.modality(), sample.name(), sample.source(), checksum));
            Envelope.write(bytes.toByteArray(), out);
            return new Sample(
                    sample.modality(),
                    sample.name(),
                    sample.source(),
                    checksum,
                    sample.cells(),
                    sample.features(),
                    new PackedRows(file, matrix.columns(), starts, offsets),
                    columns,
                    sample.delivered());
        }
    }

    public static Sample read(Path file) throws IOException {
        DataInputStream footer = new DataInputStream(new ByteArrayInputStream(Envelope.read(file)));
        List<String> cells = readTexts(footer);
        List<String> features = readTexts(footer);
        Map<String, List<String>> columns = new TreeMap<>();
        for (String name : readTexts(footer)) {
            columns.put(name, readTexts(footer));
        }
        long[] starts = new long[cells.size() + 1];
        long[] offsets = new long[cells.size() + 1];
        ByteBuffer.wrap(footer.readNBytes(2 * Long.BYTES * starts.length))
                .asLongBuffer()
                .get(starts)
                .get(offsets);
        List<String> names = readTexts(footer);
        return new Sample(
                names.get(0),
                names.get(1),
                names.get(2),
                names.get(3),
                cells,
                features,
                new PackedRows(file, features.size(), starts, offsets),
                columns,
                Delivered.NOTHING);
    }

    private static void writeTexts(DataOutputStream out, Collection<String> texts) throws IOException {
        PackedTexts packed = PackedTexts.of(texts);
        ByteBuffer ends = ByteBuffer.allocate(Integer.BYTES * packed.size());
        ends.asIntBuffer().put(packed.ends());
        out.writeInt(packed.size());
        out.write(ends.array());
        out.write(packed.bytes());
    }

    private static List<String> readTexts(DataInputStream in) throws IOException {
        int[] ends = new int[in.readInt()];
        ByteBuffer.wrap(in.readNBytes(Integer.BYTES * ends.length))
                .asIntBuffer()
                .get(ends);
        return new PackedTexts(ends, in.readNBytes(ends.length == 0 ? 0 : ends[ends.length - 1]));
    }
}
