package org.cellbraid.formats.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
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

    /** A block's bytes, with the length in bytes and in entries of each of its rows. */
    record Block(ByteBuffer bytes, int[] lengths, int[] entries) {}

    static Block pack(SparseRows rows) {
        int[] flags = new int[rows.rows()];
        int[] lengths = new int[rows.rows()];
        int[] entries = new int[rows.rows()];
        for (int row = 0; row < flags.length; row++) {
            flags[row] = flagsOf(rows, row);
            entries[row] = rows.starts()[row + 1] - rows.starts()[row];
            int width = ((flags[row] & WIDE_GAPS) != 0 ? Integer.BYTES : Character.BYTES)
                    + ((flags[row] & FLOAT_VALUES) != 0 ? Float.BYTES : 1);
            lengths[row] = 1 + entries[row] * width + Integer.BYTES;
        }
        ByteBuffer bytes = ByteBuffer.allocate(Arrays.stream(lengths).reduce(0, Math::addExact))
                .order(ByteOrder.LITTLE_ENDIAN);
        for (int row = 0; row < flags.length; row++) {
            packRow(rows, row, flags[row], bytes);
        }
        return new Block(bytes, lengths, entries);
    }

    private static int flagsOf(SparseRows rows, int row) {
        int gaps = 0;
        boolean small = true;
        for (int p = rows.starts()[row], previous = 0; p < rows.starts()[row + 1]; previous = rows.indices()[p++]) {
            gaps |= rows.indices()[p] - previous;
            small &= ((int) rows.values()[p] & 0xFF) == rows.values()[p];
        }
        return (gaps > Character.MAX_VALUE ? WIDE_GAPS : 0) | (small ? 0 : FLOAT_VALUES);
    }

    private static void packRow(SparseRows rows, int row, int flags, ByteBuffer bytes) {
        int start = bytes.position();
        int from = rows.starts()[row];
        int to = rows.starts()[row + 1];
        bytes.put((byte) flags);
        for (int p = from, previous = 0; p < to; previous = rows.indices()[p++]) {
            if ((flags & WIDE_GAPS) != 0) {
                bytes.putInt(rows.indices()[p] - previous);
            } else {
                bytes.putChar((char) (rows.indices()[p] - previous));
            }
        }
        for (int p = from; p < to; p++) {
            if ((flags & FLOAT_VALUES) != 0) {
                bytes.putFloat(rows.values()[p]);
            } else {
                bytes.put((byte) rows.values()[p]);
            }
        }
        bytes.putInt(Envelope.checksum(bytes.array(), bytes.arrayOffset() + start, bytes.position() - start));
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
                unpackRow(bytes, at, rows, row - from);
            }
            return rows;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void unpackRow(ByteBuffer bytes, int start, SparseRows rows, int row) {
        int flags = bytes.get(start);
        int from = rows.starts()[row];
        int count = rows.starts()[row + 1] - from;
        int[] indices = rows.indices();
        float[] values = rows.values();
        boolean wide = (flags & WIDE_GAPS) != 0;
        for (int i = 0, column = 0; i < count; i++) {
            column +=
                    wide ? bytes.getInt(start + 1 + i * Integer.BYTES) : bytes.getChar(start + 1 + i * Character.BYTES);
            indices[from + i] = column;
        }
        int at = start + 1 + count * (wide ? Integer.BYTES : Character.BYTES);
        boolean floats = (flags & FLOAT_VALUES) != 0;
        for (int i = 0; i < count; i++) {
            values[from + i] = floats ? bytes.getFloat(at + i * Float.BYTES) : Byte.toUnsignedInt(bytes.get(at + i));
        }
    }
}
