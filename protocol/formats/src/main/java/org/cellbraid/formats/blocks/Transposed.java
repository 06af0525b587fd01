package org.cellbraid.formats.blocks;

import java.io.IOException;
import java.util.function.Supplier;

/** A matrix that is stored column after column. */
public record Transposed(Stored stored) implements Stored {
    @Override
    public int rows() {
        return stored.columns();
    }

    @Override
    public int columns() {
        return stored.rows();
    }

    @Override
    public float[] glimpse() throws IOException {
        return stored.glimpse();
    }

    @Override
    public Blocks byCell(boolean cellsAreRows, Supplier<Regrouper> regrouper) {
        return stored.byCell(!cellsAreRows, regrouper);
    }
}
