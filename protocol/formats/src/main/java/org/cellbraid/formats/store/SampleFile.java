package org.cellbraid.formats.store;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.cellbraid.solvers.genome.Gene;
import org.cellbraid.solvers.input.Delivered;
import org.cellbraid.solvers.input.Sample;

/** A sample parsed once into an immutable file: its {@link PackedRows}, then all else in an {@link Envelope}. */
public final class SampleFile {
    private SampleFile() {}

    public static Sample read(Path file) throws IOException {
        DataInputStream footer = new DataInputStream(new ByteArrayInputStream(Envelope.read(file)));
        List<String> cells = PackedTexts.read(footer);
        List<String> features = PackedTexts.read(footer);
        Map<String, List<String>> columns = new TreeMap<>();
        for (String name : PackedTexts.read(footer)) {
            columns.put(name, PackedTexts.read(footer));
        }
        long[] starts = new long[cells.size() + 1];
        long[] offsets = new long[cells.size() + 1];
        ByteBuffer.wrap(footer.readNBytes(2 * Long.BYTES * starts.length))
                .asLongBuffer()
                .get(starts)
                .get(offsets);
        List<Gene> genes = new PackedGenes(PackedTexts.read(footer));
        List<String> names = PackedTexts.read(footer);
        return new Sample(
                names.get(0),
                names.get(1),
                names.get(2),
                names.get(3),
                cells,
                features,
                new PackedRows(file, features.size(), starts, offsets),
                columns,
                new Delivered(genes, PackedTexts.read(footer)));
    }
}
