package org.cellbraid.formats.store;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.AbstractList;
import java.util.Collection;
import java.util.List;
import java.util.RandomAccess;

/** Texts end to end in UTF-8, a third of the size of as many strings. Hundreds of samples' peak names then fit. */
final class PackedTexts extends AbstractList<String> implements RandomAccess {
    private final int[] ends;
    private final byte[] bytes;

    private PackedTexts(int[] ends, byte[] bytes) {
        this.ends = ends;
        this.bytes = bytes;
    }

    static PackedTexts of(Collection<String> texts) {
        if (texts instanceof PackedTexts packed) {
            return packed;
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int[] ends = new int[texts.size()];
        int count = 0;
        for (String text : texts) {
            bytes.writeBytes(text.getBytes(StandardCharsets.UTF_8));
            ends[count++] = bytes.size();
        }
        return new PackedTexts(ends, bytes.toByteArray());
    }

    static void write(DataOutputStream out, Collection<String> texts) throws IOException {
        PackedTexts packed = of(texts);
        ByteBuffer ends = ByteBuffer.allocate(Integer.BYTES * packed.size());
        ends.asIntBuffer().put(packed.ends);
        out.writeInt(packed.size());
        out.write(ends.array());
        out.write(packed.bytes);
    }

    static List<String> read(DataInputStream in) throws IOException {
        int[] ends = new int[in.readInt()];
        ByteBuffer.wrap(in.readNBytes(Integer.BYTES * ends.length))
                .asIntBuffer()
                .get(ends);
        return new PackedTexts(ends, in.readNBytes(ends.length == 0 ? 0 : ends[ends.length - 1]));
    }

    @Override
    public String get(int index) {
        int start = index == 0 ? 0 : ends[index - 1];
        return new String(bytes, start, ends[index] - start, StandardCharsets.UTF_8);
    }

    @Override
    public int size() {
        return ends.length;
    }
}
