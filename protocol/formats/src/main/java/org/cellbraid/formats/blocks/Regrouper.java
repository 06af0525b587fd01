package org.cellbraid.formats.blocks;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.cellbraid.solvers.matrix.SparseRows;

/**
 * Sorts a matrix's entries by cell, through a temporary file. Entries come in runs, and each run is put in the order of
 * its buckets of 64 cells; a block of cells is then one short read from each run that has any of them.
 */
public final class Regrouper implements Closeable {
    /** As many entries as are worth a run of their own. */
    public static final int RUN_ENTRIES = 1 << 20;

    private static final int CELL_BITS = 6;
    private static final int BUCKET = 1 << CELL_BITS;
    private static final int FEATURE_BITS = Integer.SIZE - CELL_BITS;

    /** @param starts where each bucket from the first on starts, in entries from the run's place in the file */
    public record Run(long place, int firstBucket, int[] starts) {
        private int before(int bucket) {
            return starts[Math.max(0, Math.min(starts.length - 1, bucket - firstBucket))];
        }
    }

    private final FileChannel file;
    private final AtomicLong written = new AtomicLong();
    private final List<Run> runs = new ArrayList<>();
    private long added;

    public Regrouper() {
        try {
            file = FileChannel.open(
                    Files.createTempFile("cellbraid-", ".entries"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw new WriteFailure(e);
        }
    }

    static long pack(int cell, int feature, float value) {
        return ((long) ((cell << FEATURE_BITS) | feature) << Integer.SIZE)
                | Integer.toUnsignedLong(Float.floatToRawIntBits(value));
    }

    /** Stores a run, from any thread. It counts once it is added. */
    public Run write(Entries entries) {
        int size = entries.size();
        int[] cells = entries.cells();
        int first = size == 0 ? 0 : cells[0];
        int last = first;
        boolean inOrder = true;
        for (int i = 1; i < size; i++) {
            inOrder &= cells[i] >= cells[i - 1];
            first = Math.min(first, cells[i]);
            last = Math.max(last, cells[i]);
        }
        int firstBucket = first >> CELL_BITS;
        int[] starts = new int[(last >> CELL_BITS) - firstBucket + 2];
        long[] sorted = entries.packed();
        if (inOrder) {
            Arrays.setAll(starts, bucket -> firstAtLeast(cells, size, (firstBucket + bucket) << CELL_BITS));
        } else {
            sorted = sortByBucket(entries, firstBucket, starts);
        }
        long place = written.getAndAdd(size);
        Limits.NONZEROS.check(place + size);
        try {
            Transfers.write(file, place * Long.BYTES, sorted, size);
        } catch (IOException e) {
            throw new WriteFailure(e);
        }
        return new Run(place, firstBucket, starts);
    }

    private static int firstAtLeast(int[] rising, int size, int value) {
        int low = 0;
        for (int high = size; low < high; ) {
            int middle = (low + high) >>> 1;
            if (rising[middle] < value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private static long[] sortByBucket(Entries entries, int firstBucket, int[] starts) {
        int[] cells = entries.cells();
        long[] packed = entries.packed();
        long[] sorted = new long[entries.size()];
        for (int i = 0; i < sorted.length; i++) {
            starts[(cells[i] >> CELL_BITS) - firstBucket + 1]++;
        }
        int[] next = accumulate(starts);
        for (int i = 0; i < sorted.length; i++) {
            sorted[next[(cells[i] >> CELL_BITS) - firstBucket]++] = packed[i];
        }
        return sorted;
    }

    /** Turns sizes into starts, and gives a copy to count on. */
    private static int[] accumulate(int[] sizes) {
        for (int i = 1; i < sizes.length; i++) {
            sizes[i] += sizes[i - 1];
        }
        return sizes.clone();
    }

    /** A cell's entries come out in the order in which their runs were added. */
    public void add(Run run) {
        runs.add(run);
        added += run.starts[run.starts.length - 1];
    }

    /** Writes and adds the entries once they are worth a run, or if they are the last, and clears them. */
    public void drain(Entries entries, boolean last) {
        if (last || entries.size() >= RUN_ENTRIES) {
            add(write(entries));
            entries.clear();
        }
    }

    /** The entries of the runs that were added. */
    public long entries() {
        return added;
    }

    public Blocks blocks(int cells, int features) {
        long[] before = new long[(cells + BUCKET - 1) / BUCKET + 1];
        for (Run run : runs) {
            for (int i = 1; i < run.starts.length && run.firstBucket + i < before.length; i++) {
                before[run.firstBucket + i] += run.starts[i] - run.starts[i - 1];
            }
        }
        for (int bucket = 1; bucket < before.length; bucket++) {
            Limits.VALUES_OF_A_CELL.check(before[bucket] / BUCKET);
            before[bucket] += before[bucket - 1];
        }
        int[] starts = Arrays.stream(Blocks.cut(before))
                .map(bucket -> Math.min(cells, bucket * BUCKET))
                .toArray();
        return new Blocks(features, starts, (from, to) -> read(from, to, features));
    }

    private SparseRows read(int from, int to, int features) {
        int firstBucket = from / BUCKET;
        int endBucket = (to + BUCKET - 1) / BUCKET;
        List<Run> holders = runs.stream()
                .filter(run -> run.before(endBucket) > run.before(firstBucket))
                .toList();
        long[] packed = new long
                [holders.stream()
                        .mapToInt(run -> run.before(endBucket) - run.before(firstBucket))
                        .sum()];
        int[] rowOf = new int[packed.length];
        int filled = 0;
        for (Run run : holders) {
            int skipped = run.before(firstBucket);
            fetch(run.place + skipped, run.before(endBucket) - skipped, packed, filled);
            for (int bucket = firstBucket; bucket < endBucket; bucket++) {
                int end = filled + run.before(bucket + 1) - run.before(bucket);
                for (int firstRow = (bucket - firstBucket) * BUCKET; filled < end; filled++) {
                    rowOf[filled] = firstRow + (int) (packed[filled] >>> (Long.SIZE - CELL_BITS));
                }
            }
        }
        return sortByRow(packed, rowOf, to - from, features);
    }

    private void fetch(long place, int count, long[] into, int at) {
        try {
            Transfers.read(
                    file,
                    place * Long.BYTES,
                    count,
                    Long.BYTES,
                    (bytes, done) -> bytes.asLongBuffer().get(into, at + done, bytes.remaining() / Long.BYTES));
        } catch (IOException e) {
            throw new WriteFailure(e);
        }
    }

    private static SparseRows sortByRow(long[] packed, int[] rowOf, int rows, int features) {
        int[] starts = new int[rows + 1];
        for (int row : rowOf) {
            starts[row + 1]++;
        }
        int[] next = accumulate(starts);
        int[] indices = new int[packed.length];
        float[] values = new float[packed.length];
        for (int i = 0; i < packed.length; i++) {
            int at = next[rowOf[i]]++;
            indices[at] = (int) (packed[i] >>> Integer.SIZE) & ((1 << FEATURE_BITS) - 1);
            values[at] = Float.intBitsToFloat((int) packed[i]);
        }
        return new SparseRows(features, starts, indices, values);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
