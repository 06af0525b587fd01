package org.cellbraid.formats.samples;

import java.nio.file.Files;
import java.nio.file.Path;
import org.cellbraid.formats.text.Reading;
import org.cellbraid.solvers.parallel.Parallel;

/** How much heap reading needs. Matrices pass through in blocks, so it is mostly that of the names and a few blocks. */
final class ReadingMemory {
    private static final long BASE = 16L << 20;
    private static final long BLOCKS_IN_FLIGHT = (64L << 20) * (Parallel.cores() + 1);

    /** Heap for each stored byte, while a whole small file is in flight. */
    private static final int EXPANSION = 40;

    private ReadingMemory() {}

    static long of(Path path) {
        return Reading.of(path, () -> {
            long stored = 0;
            for (Path file : Delivery.of(path).files()) {
                stored += Files.size(file);
            }
            return BASE + Math.min(EXPANSION * stored, BLOCKS_IN_FLIGHT) + stored / 8;
        });
    }
}
