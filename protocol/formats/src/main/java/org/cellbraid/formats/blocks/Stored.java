package org.cellbraid.formats.blocks;

import java.io.IOException;
import java.util.function.Supplier;

/** A matrix as a file lays it out, whose rows may be cells or features. */
public sealed interface Stored permits Compressed, Tiled, Transposed {
    int rows();

    int columns();

    /** Some values from across the matrix, to tell counts from others by. */
    float[] glimpse() throws IOException;

    /** @param regrouper asked for only if the cells' entries do not lie together */
    Blocks byCell(boolean cellsAreRows, Supplier<Regrouper> regrouper);
}
