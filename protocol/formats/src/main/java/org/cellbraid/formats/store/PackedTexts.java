package org.cellbraid.formats.store;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.AbstractList;
import java.util.Collection;
import java.util.RandomAccess;

/** Texts end to end in UTF-8, a third of the size of as many strings. Hundreds of samples' peak names then fit. */
final class PackedTexts extends AbstractList<String> implements RandomAccess {
    private final int[] ends;
    private final byte[] bytes;

    PackedTexts(int[] ends, byte[] bytes) {
        this.ends = ends;
        this.bytes = bytes;
    }

    static PackedTexts of(Collection<String> texts) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int[] ends = new int[texts.size()];
        int count = 0;
        for (String text : texts) {
            bytes.writeBytes(text.getBytes(StandardCharsets.UTF_8));
            ends[count++] = bytes.size();
        }
        return new PackedTexts(ends, bytes.toByteArray());
    }

    int[] ends() {
        return ends;
    }

    byte[] bytes() {
        return bytes;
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
