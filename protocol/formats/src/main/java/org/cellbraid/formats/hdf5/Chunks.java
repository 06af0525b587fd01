package org.cellbraid.formats.hdf5;

import com.fulcrumgenomics.jlibdeflate.LibdeflateDecompressor;
import io.jhdf.dataset.chunked.Chunk;
import io.jhdf.dataset.chunked.ChunkedDatasetBase;
import io.jhdf.filter.LzfFilter;
import io.jhdf.object.message.FilterPipelineMessage;
import io.jhdf.object.message.FilterPipelineMessage.FilterInfo;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.cellbraid.formats.blocks.Limits;
import org.cellbraid.formats.blocks.Refusal;
import org.cellbraid.solvers.parallel.Parallel;

/** The chunks of an array, numbered row after row, each decompressed to exactly the size that its shape calls for. */
final class Chunks {
    private static final int DEFLATE = 1;
    private static final int SHUFFLE = 2;
    private static final int FLETCHER = 3;
    private static final int LZF = 32000;

    /** Neither compression shrinks anything further. */
    private static final int GREATEST_RATIO = 1100;

    private final BoundedStorage storage;
    private final String path;
    private final int[] shape;
    private final int elementBytes;
    private final int chunkBytes;
    private final List<FilterInfo> filters;
    private final Chunk[] chunks;
    private final NavigableMap<Integer, FutureTask<byte[]>> shared = new TreeMap<>();

    Chunks(BoundedStorage storage, ChunkedDatasetBase dataset) {
        this.storage = storage;
        path = dataset.getPath();
        shape = dataset.getChunkDimensions();
        elementBytes = dataset.getDataType().getSize();
        chunkBytes = (int)
                Limits.CHUNK_BYTES.check(Arrays.stream(shape).asLongStream().reduce(elementBytes, Math::multiplyExact));
        filters = dataset.getHeader().getMessagesOfType(FilterPipelineMessage.class).stream()
                .flatMap(message -> message.getFilters().stream())
                .toList();
        long[] sizes = dataset.getDimensionsAsLong();
        long[] counts = new long[sizes.length];
        Arrays.setAll(counts, axis -> (sizes[axis] + shape[axis] - 1) / shape[axis]);
        long expected = Arrays.stream(counts).reduce(1, Math::multiplyExact);
        Collection<?> listed = expected == 0 || expected > storage.size() ? List.of() : list(dataset);
        chunks = new Chunk[(int) Math.min(expected, listed.size())];
        for (Object entry : listed) {
            long number = numberOf((Chunk) entry, counts);
            if (number >= 0 && number < chunks.length) {
                chunks[(int) number] = (Chunk) entry;
            }
        }
        if (chunks.length < expected || Arrays.asList(chunks).contains(null)) {
            throw Refusal.damaged("parts of " + path + " were never written");
        }
    }

    /** jhdf's public methods give neither a chunk's filter mask nor chunks beyond the 2^31st element. */
    private static Collection<?> list(ChunkedDatasetBase dataset) {
        try {
            Method lookup = ChunkedDatasetBase.class.getDeclaredMethod("getChunkLookup");
            lookup.setAccessible(true);
            return ((Map<?, ?>) lookup.invoke(dataset)).values();
        } catch (InvocationTargetException e) {
            throw new IllegalArgumentException("the chunks of " + dataset.getPath() + " cannot be found", e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This version of jhdf lists no chunks", e);
        }
    }

    private long numberOf(Chunk chunk, long[] counts) {
        long number = 0;
        for (int axis = 0; axis < counts.length; axis++) {
            long place = chunk.getChunkOffset()[axis] / shape[axis];
            if (place >= counts[axis]) {
                return -1;
            }
            number = number * counts[axis] + place;
        }
        return number;
    }

    /** A chunk that several blocks need. The latest are kept, so that an array in one chunk is inflated once. */
    byte[] readShared(int number) {
        FutureTask<byte[]> task;
        synchronized (shared) {
            task = shared.computeIfAbsent(number, absent -> new FutureTask<>(() -> read(number)));
            long kept = Math.max(2, Math.min(2L * Parallel.cores() + 2, (64L << 20) / chunkBytes));
            if (shared.size() > kept) {
                shared.remove(
                        number - shared.firstKey() >= shared.lastKey() - number ? shared.firstKey() : shared.lastKey());
            }
        }
        task.run();
        try {
            return task.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The work was cancelled");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw new CompletionException(e.getCause());
        }
    }

    byte[] read(int number) throws IOException {
        Chunk chunk = chunks[number];
        if (chunkBytes > (long) GREATEST_RATIO * chunk.getSize()) {
            throw Refusal.damaged("a chunk of " + path + " is too short");
        }
        byte[] bytes = storage.data(chunk.getAddress(), chunk.getSize()).array();
        for (int step = filters.size() - 1; step >= 0; step--) {
            if (chunk.getFilterMask() == null || !chunk.getFilterMask().get(step)) {
                bytes = undo(filters.get(step), bytes);
            }
        }
        if (bytes.length != chunkBytes) {
            throw Refusal.damaged("a chunk of " + path + " has the wrong size");
        }
        return bytes;
    }

    private byte[] undo(FilterInfo filter, byte[] bytes) {
        return switch (filter.getId()) {
            case DEFLATE -> inflate(bytes);
            case SHUFFLE -> unshuffle(bytes);
            case FLETCHER -> Arrays.copyOf(bytes, bytes.length - Integer.BYTES);
            case LZF -> new LzfFilter().decode(bytes, new int[] {0, 0, chunkBytes});
            default ->
                throw new Refusal(
                        "%s is compressed with the plug-in filter %d, which cannot be read; save it with compression=\"gzip\""
                                .formatted(path, filter.getId()));
        };
    }

    private byte[] inflate(byte[] bytes) {
        try (LibdeflateDecompressor inflater = new LibdeflateDecompressor()) {
            return inflater.zlibDecompress(bytes, chunkBytes);
        }
    }

    /** Shuffled bytes lie by significance. The high ones of counts and indices are all zero, and are skipped. */
    private byte[] unshuffle(byte[] bytes) {
        byte[] plain = new byte[bytes.length];
        int count = bytes.length / elementBytes;
        for (int plane = 0; plane < elementBytes; plane++) {
            int from = plane * count;
            if (bytes[from] == 0 && Arrays.equals(bytes, from, from + count - 1, bytes, from + 1, from + count)) {
                continue;
            }
            for (int i = 0, at = plane; i < count; i++, at += elementBytes) {
                plain[at] = bytes[from + i];
            }
        }
        return plain;
    }
}
