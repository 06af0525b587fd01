package org.cellbraid.formats.hdf5;

import io.jhdf.GlobalHeap;
import io.jhdf.Utils;
import io.jhdf.object.datatype.BitField;
import io.jhdf.object.datatype.DataType;
import io.jhdf.object.datatype.EnumDataType;
import io.jhdf.object.datatype.FixedPoint;
import io.jhdf.object.datatype.FloatingPoint;
import io.jhdf.object.datatype.StringData;
import io.jhdf.object.datatype.VariableLength;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.cellbraid.formats.blocks.Limits;
import org.cellbraid.formats.blocks.NumberType;
import org.cellbraid.formats.blocks.Refusal;

/** Reads the elements of one list as texts. Writers call UTF-8 ASCII, so all text is taken as UTF-8. */
final class Elements {
    private final BoundedStorage storage;
    private final DataType type;
    private final Optional<NumberType> number;
    private final Map<Long, GlobalHeap> heaps = new HashMap<>();
    private final Map<Long, String> numerals = new HashMap<>();
    private long textBytes;

    Elements(BoundedStorage storage, DataType type) {
        this.storage = storage;
        this.type = type;
        number = numberType(type);
        if (number.isEmpty() && !areTexts(type)) {
            throw Refusal.damaged("a list of names holds neither texts nor numbers");
        }
    }

    static boolean areTexts(DataType type) {
        return type instanceof StringData || (type instanceof VariableLength texts && texts.isVariableLengthString());
    }

    static boolean areCategories(DataType type) {
        return areTexts(type) || type instanceof FixedPoint || type instanceof EnumDataType;
    }

    static Optional<NumberType> numberType(DataType type) {
        if (type instanceof FixedPoint whole) {
            NumberType.Kind kind = whole.isSigned() ? NumberType.Kind.SIGNED : NumberType.Kind.UNSIGNED;
            return Optional.of(new NumberType(kind, type.getSize(), whole.getByteOrder()));
        }
        if (type instanceof FloatingPoint real) {
            return Optional.of(new NumberType(NumberType.Kind.FLOAT, type.getSize(), real.getByteOrder()));
        }
        if (type instanceof BitField bits) {
            return Optional.of(new NumberType(NumberType.Kind.UNSIGNED, type.getSize(), bits.getByteOrder()));
        }
        return type instanceof EnumDataType choice ? numberType(choice.getBaseType()) : Optional.empty();
    }

    String text(ByteBuffer bytes, int at) {
        if (number.isPresent()) {
            return numerals.computeIfAbsent(
                    number.get().whole(bytes.order(number.get().order()), at), String::valueOf);
        }
        ByteBuffer element = bytes.slice(at, type.getSize()).order(ByteOrder.LITTLE_ENDIAN);
        ByteBuffer text = type instanceof StringData ? element : fromHeap(element);
        byte[] copy = new byte[text.remaining()];
        text.get(copy);
        int length = 0;
        while (length < copy.length && copy[length] != 0) {
            length++;
        }
        textBytes = Limits.TEXT_BYTES.check(textBytes + Limits.NAME_BYTES.check(length));
        return new String(copy, 0, length, StandardCharsets.UTF_8);
    }

    /** A text of varying length is its length, a heap's address and its number there. */
    private ByteBuffer fromHeap(ByteBuffer reference) {
        long address = Utils.readBytesAsUnsignedLong(reference.position(Integer.BYTES), storage.getSizeOfOffsets());
        int index = reference.getInt();
        return index == 0
                ? ByteBuffer.allocate(0)
                : heaps.computeIfAbsent(address, at -> new GlobalHeap(storage, at))
                        .getObjectData(index);
    }
}
