package org.cellbraid.formats.blocks;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;

/** Moves arrays to and from a place in a file, through a buffer small enough for the cache. No file is mapped. */
public final class Transfers {
    private static final int BYTES = 1 << 17;
    private static final ThreadLocal<ByteBuffer> BUFFER =
            ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(BYTES));

    /** Takes some whole elements. The bytes are good only until it returns. */
    @FunctionalInterface
    public interface Piece {
        /** @param done the number of elements before these */
        void accept(ByteBuffer bytes, int done);
    }

    private Transfers() {}

    public static void read(FileChannel file, long place, int count, int elementBytes, Piece piece) throws IOException {
        ByteBuffer buffer = BUFFER.get();
        for (int done = 0, step = BYTES / elementBytes; done < count; done += step) {
            buffer.clear().limit(Math.min(step, count - done) * elementBytes);
            piece.accept(fill(file, place + (long) done * elementBytes, buffer), done);
        }
    }

    /** Fills the buffer up to its limit, and gives it back ready to be read as little-endian. */
    public static ByteBuffer fill(FileChannel file, long place, ByteBuffer buffer) throws IOException {
        while (buffer.hasRemaining()) {
            if (file.read(buffer, place + buffer.position()) < 0) {
                throw new EOFException("it ends too soon");
            }
        }
        return buffer.flip().order(ByteOrder.LITTLE_ENDIAN);
    }

    static void write(FileChannel file, long place, long[] values, int count) throws IOException {
        ByteBuffer buffer = BUFFER.get().order(ByteOrder.LITTLE_ENDIAN);
        for (int done = 0, step = BYTES / Long.BYTES; done < count; done += step) {
            int some = Math.min(step, count - done);
            buffer.clear().limit(some * Long.BYTES).asLongBuffer().put(values, done, some);
            write(file, place + (long) done * Long.BYTES, buffer);
        }
    }

    public static void write(FileChannel file, long place, ByteBuffer buffer) throws IOException {
        while (buffer.hasRemaining()) {
            file.write(buffer, place + buffer.position());
        }
    }
}
