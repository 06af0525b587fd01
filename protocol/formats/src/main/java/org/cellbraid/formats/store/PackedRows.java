package org.cellbraid.formats.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.cellbraid.solvers.matrix.CellMatrix;
import org.cellbraid.solvers.matrix.SparseRows;

/**
 * A matrix on disk, each row of which can be read and checked alone. A row is a byte of flags, its column numbers, its
 * values and a checksum. Columns are two-byte gaps and values single bytes where they fit, as counts nearly always do.
 *
 * @param offsets where each row starts in the file, and where the last ends
 */
record PackedRows(Path file, int columns, long[] starts, long[] offsets) implements CellMatrix {
    private static final int WIDE_GAPS = 1;
    private static final int FLOAT_VALUES = 2;

    private static final VarHandle CHARS = MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int[] BITS_OF_SMALL =
            IntStream.range(0, 256).map(Float::floatToRawIntBits).toArray();
    private static final int NARROW_ENTRY = Character.BYTES + 1;
    private static final int WIDE_ENTRY = Integer.BYTES + Float.BYTES;
    private static final int FRAME = 1 + Integer.BYTES;

    /** Each row is tried in the narrow form, and done again only where that does not hold it. */
    static SampleWriter.Block pack(SparseRows rows) {
        int[] starts = rows.starts();
        int[] offsets = new int[starts.length];
        byte[] bytes = new byte[Math.toIntExact(NARROW_ENTRY * rows.entries() + (long) FRAME * rows.rows())];
        for (int row = 0; row < rows.rows(); row++) {
            int from = starts[row];
            int count = starts[row + 1] - from;
            int start = offsets[row];
            int flags = putNarrow(rows, from, count, bytes, start + 1);
            int gapBytes = (flags & WIDE_GAPS) != 0 ? Integer.BYTES : Character.BYTES;
            int end = start + 1 + count * (gapBytes + ((flags & FLOAT_VALUES) != 0 ? Float.BYTES : 1));
            if (flags != 0) {
                int widest = Math.toIntExact(WIDE_ENTRY * rows.entries() + (long) FRAME * rows.rows());
                bytes = bytes.length < widest ? Arrays.copyOf(bytes, widest) : bytes;
                putWide(rows, from, count, flags, bytes, start + 1);
            }
            bytes[start] = (byte) flags;
            INTS.set(bytes, end, Envelope.checksum(bytes, start, end - start));
            offsets[row + 1] = end + Integer.BYTES;
        }
        return new SampleWriter.Block(bytes, offsets, starts);
    }

    /** Gives the flags that the row needs. */
    private static int putNarrow(SparseRows rows, int from, int count, byte[] bytes, int at) {
        int[] indices = rows.indices();
        float[] values = rows.values();
        int gaps = 0;
        int misfits = 0;
        for (int i = 0, previous = 0, place = at + count * Character.BYTES; i < count; i++) {
            int gap = indices[from + i] - previous;
            previous = indices[from + i];
            gaps |= gap;
            CHARS.set(bytes, at + i * Character.BYTES, (char) gap);
            // Adding 2^23 leaves a small whole number in the lowest bits, faster than a conversion does.
            float value = values[from + i];
            int small = Float.floatToRawIntBits(value + 0x1p23f) & 0xFF;
            bytes[place + i] = (byte) small;
            misfits |= BITS_OF_SMALL[small] ^ Float.floatToRawIntBits(value);
        }
        return ((gaps & ~Character.MAX_VALUE) != 0 ? WIDE_GAPS : 0) | (misfits != 0 ? FLOAT_VALUES : 0);
    }

    private static void putWide(SparseRows rows, int from, int count, int flags, byte[] bytes, int at) {
        boolean wide = (flags & WIDE_GAPS) != 0;
        for (int i = 0; i < count && wide; i++) {
            INTS.set(
                    bytes,
                    at + i * Integer.BYTES,
                    rows.indices()[from + i] - (i == 0 ? 0 : rows.indices()[from + i - 1]));
        }
        int place = at + count * (wide ? Integer.BYTES : Character.BYTES);
        if ((flags & FLOAT_VALUES) != 0) {
            ByteBuffer.wrap(bytes, place, count * Float.BYTES)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asFloatBuffer()
                    .put(rows.values(), from, count);
        } else {
            for (int i = 0; i < count; i++) {
                bytes[place + i] = (byte) rows.values()[from + i];
            }
        }
    }

    @Override
    public int rows() {
        return starts.length - 1;
    }

    @Override
    public long entriesBefore(int row) {
        return starts[row];
    }

    @Override
    public SparseRows read(int from, int to) {
        int[] local = new int[to - from + 1];
        Arrays.setAll(local, row -> Math.toIntExact(starts[from + row] - starts[from]));
        SparseRows rows = new SparseRows(columns, local, new int[local[to - from]], new float[local[to - from]]);
        try {
            ByteBuffer bytes = ByteBuffer.wrap(
                            Envelope.bytes(file, offsets[from], Math.toIntExact(offsets[to] - offsets[from])))
                    .order(ByteOrder.LITTLE_ENDIAN);
            for (int row = from; row < to; row++) {
                int at = (int) (offsets[row] - offsets[from]);
                int length = (int) (offsets[row + 1] - offsets[row]) - Integer.BYTES;
                if (Envelope.checksum(bytes.array(), at, length) != bytes.getInt(at + length)) {
                    throw new DamagedFileException(file, "the checksum of row " + row + " is wrong");
                }
                if (bytes.get(at) == 0) {
                    getNarrow(bytes.array(), at + 1, rows, row - from);
                } else {
                    getWide(bytes, at, rows, row - from);
                }
            }
            return rows;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void getWide(ByteBuffer bytes, int start, SparseRows rows, int row) {
        int flags = bytes.get(start);
        int from = rows.starts()[row];
        int count = rows.starts()[row + 1] - from;

        boolean wide = (flags & WIDE_GAPS) != 0;
        boolean floats = (flags & FLOAT_VALUES) != 0;
        int at = start + 1 + count * (wide ? Integer.BYTES : Character.BYTES);
        for (int i = 0, column = 0; i < count; i++) {
            column +=
                    wide ? bytes.getInt(start + 1 + i * Integer.BYTES) : bytes.getChar(start + 1 + i * Character.BYTES);
            rows.indices()[from + i] = column;
            rows.values()[from + i] =
                    floats ? bytes.getFloat(at + i * Float.BYTES) : Byte.toUnsignedInt(bytes.get(at + i));
        }
    }

    private static void getNarrow(byte[] bytes, int at, SparseRows rows, int row) {
        int from = rows.starts()[row];
        int count = rows.starts()[row + 1] - from;
        int[] indices = rows.indices();
        float[] values = rows.values();
        for (int i = 0, column = 0, place = at + count * Character.BYTES; i < count; i++) {
            column += (bytes[at + 2 * i] & 0xFF) | ((bytes[at + 2 * i + 1] & 0xFF) << Byte.SIZE);
            indices[from + i] = column;
            values[from + i] = bytes[place + i] & 0xFF;
        }
    }
}
