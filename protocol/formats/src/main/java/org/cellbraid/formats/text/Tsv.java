package org.cellbraid.formats.text;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.cellbraid.solvers.parallel.Parallel;

/** Writes tab-separated tables. Rows are formatted on all cores. */
public final class Tsv implements Closeable {
    private static final int BLOCK_ITEMS = 1024;
    private static final int BLOCKS_AT_ONCE = 16;

    /** Adds the rows, none or several, that belong to an item. */
    @FunctionalInterface
    public interface Items {
        void write(int item, TsvRows out);
    }

    private final OutputStream out;

    public Tsv(Path file, List<String> header) throws IOException {
        out = Files.newOutputStream(file);
        write(1, (item, rows) -> rows.texts(header).endRow());
    }

    public void write(int count, Items items) throws IOException {
        for (int first = 0; first < count; first += BLOCKS_AT_ONCE * BLOCK_ITEMS) {
            int from = first;
            int blocks = Math.min(BLOCKS_AT_ONCE, (count - from + BLOCK_ITEMS - 1) / BLOCK_ITEMS);
            for (TsvRows rows : Parallel.map(blocks, block -> format(items, from + block * BLOCK_ITEMS, count))) {
                rows.writeTo(out);
            }
        }
    }

    private static TsvRows format(Items items, int from, int count) {
        TsvRows rows = new TsvRows();
        for (int item = from; item < Math.min(count, from + BLOCK_ITEMS); item++) {
            items.write(item, rows);
        }
        return rows;
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
