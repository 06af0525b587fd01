package org.cellbraid.formats.blocks;

import io.jhdf.object.datatype.FloatingPoint;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** How a binary file stores a number, and the loops that turn runs of them into the types that the solvers use. */
public record NumberType(Kind kind, int bytes, ByteOrder order) {
    public enum Kind {
        SIGNED,
        UNSIGNED,
        FLOAT
    }

    public NumberType {
        if (Integer.bitCount(bytes) != 1 || bytes < (kind == Kind.FLOAT ? 2 : 1) || bytes > Long.BYTES) {
            throw new Refusal("numbers of " + bytes + " bytes cannot be read; save them as float32 or int32");
        }
    }

    public void toFloats(ByteBuffer source, float[] into, int at) {
        int count = source.order(order).remaining() / bytes;
        int start = source.position();
        if (kind == Kind.FLOAT && bytes == Float.BYTES) {
            source.asFloatBuffer().get(into, at, count);
        } else if (kind == Kind.FLOAT && bytes == Double.BYTES) {
            for (int i = 0; i < count; i++) {
                into[at + i] = (float) source.getDouble(start + i * Double.BYTES);
            }
        } else if (kind == Kind.FLOAT) {
            for (int i = 0; i < count; i++) {
                into[at + i] = FloatingPoint.toFloat(source.getShort(start + i * Short.BYTES));
            }
        } else {
            for (int i = 0; i < count; i++) {
                into[at + i] = (float) whole(source, start + i * bytes);
            }
        }
    }

    /** A number that is too large for an int comes out negative, as no index is. */
    public void toIndices(ByteBuffer source, int[] into, int at) {
        int count = source.order(order).remaining() / bytes;
        int start = source.position();
        if (kind != Kind.FLOAT && bytes == Integer.BYTES) {
            source.asIntBuffer().get(into, at, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            long index = whole(source, start + i * bytes);
            into[at + i] = index == (int) index ? (int) index : -1;
        }
    }

    /** The number at a place in bytes that are in this type's order. R writes indices as floats. */
    public long whole(ByteBuffer source, int place) {
        boolean unsigned = kind == Kind.UNSIGNED;
        if (bytes == Long.BYTES) {
            return kind == Kind.FLOAT ? (long) source.getDouble(place) : source.getLong(place);
        }
        if (bytes == Integer.BYTES) {
            int value = kind == Kind.FLOAT ? (int) source.getFloat(place) : source.getInt(place);
            return unsigned ? Integer.toUnsignedLong(value) : value;
        }
        if (bytes == Short.BYTES) {
            return unsigned ? source.getChar(place) : source.getShort(place);
        }
        return unsigned ? Byte.toUnsignedInt(source.get(place)) : source.get(place);
    }
}
