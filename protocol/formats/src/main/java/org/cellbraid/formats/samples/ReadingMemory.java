package org.cellbraid.formats.samples;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.cellbraid.formats.blocks.Limits;
import org.cellbraid.formats.contents.Layout;
import org.cellbraid.formats.hdf5.Hdf5Array;
import org.cellbraid.formats.hdf5.Hdf5Node;
import org.cellbraid.formats.text.TextFiles;
import org.cellbraid.solvers.parallel.Parallel;

/** How much heap reading needs. Matrices pass through in blocks, so it is mostly that of the names and a few blocks. */
final class ReadingMemory {
    private static final long BASE = 16L << 20;
    private static final long BLOCKS_IN_FLIGHT = (64L << 20) * (Parallel.cores() + 1);

    /** Heap for each stored byte of a list of names, or of a small file that is in flight as a whole. */
    private static final int EXPANSION = 40;

    private static final int NAME_BYTES = 200;
    private static final int OTHER_ELEMENT_BYTES = 16;

    /** A chunk is there as stored, inflated, unshuffled and converted. */
    private static final int CHUNK_COPIES = 4;

    private static final Set<String> UNREAD = Set.of("uns", "obsp", "varp", "varm", "col_graphs", "row_graphs");
    private static final Set<String> STREAMED = Set.of("data", "indices");
    private static final int DEEPEST = 5;

    private long names;
    private long chunk;

    private ReadingMemory() {}

    static long of(Layout layout) throws IOException {
        long companions = 0;
        for (Path file : layout.companions().values()) {
            companions += Files.size(file) * (TextFiles.isGzipped(file) ? EXPANSION : EXPANSION / 4);
        }
        try (FileChannel file = FileChannel.open(layout.main())) {
            long blocks = Math.min(EXPANSION * file.size(), BLOCKS_IN_FLIGHT);
            Optional<Hdf5Node> root = Hdf5Node.root(file);
            if (root.isEmpty()) {
                // Tables and fragments hold their own names, and a sorted matrix has an index.
                return BASE + blocks + companions + file.size() / 16;
            }
            ReadingMemory memory = new ReadingMemory();
            memory.visit(root.get(), 0);
            return BASE + blocks + companions + memory.names + memory.chunk * CHUNK_COPIES * Parallel.cores();
        }
    }

    private void visit(Hdf5Node group, int depth) {
        for (Map.Entry<String, Hdf5Node> member : group.members().entrySet()) {
            if (member.getValue().isArray()) {
                Hdf5Array array = member.getValue().array();
                chunk = Math.max(chunk, Math.min(Limits.CHUNK_BYTES.most(), array.chunkBytes()));
                if (array.rank() == 1 && !STREAMED.contains(member.getKey())) {
                    names += Math.max(0, Math.min(Limits.CELLS.most(), array.length()))
                            * (array.holdsTexts() ? NAME_BYTES : OTHER_ELEMENT_BYTES);
                }
            } else if (depth < DEEPEST && !UNREAD.contains(member.getKey())) {
                visit(member.getValue(), depth + 1);
            }
        }
    }
}
