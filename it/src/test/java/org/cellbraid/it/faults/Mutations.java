package org.cellbraid.it.faults;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Seeded ways in which bytes go wrong. */
final class Mutations {
    private static final List<String> WORDS = List.of(
            "",
            "-1",
            "0",
            "NaN",
            "1e39",
            "2147483647",
            "99999999999999999999",
            "null",
            "[]",
            "{}",
            "\"",
            "\t",
            "\n",
            "\0",
            "..",
            "/",
            "\\ud800",
            "\\u0000",
            "é",
            "x".repeat(5000));

    private Mutations() {}

    static byte[] of(byte[] valid, SplittableRandom random) {
        byte[] bytes = valid.clone();
        // Headers are short, and matter most.
        int at = random.nextInt(
                random.nextBoolean() ? bytes.length : Math.min(bytes.length, 1 << random.nextInt(4, 13)));
        int end = Math.min(bytes.length, at + (1 << random.nextInt(7)));
        switch (random.nextInt(7)) {
            case 0 -> bytes[at] ^= (byte) (1 << random.nextInt(8));
            case 1 ->
                Arrays.fill(bytes, at, end, (byte) (random.nextBoolean() ? 0 : random.nextBoolean() ? 0x7F : 0xFF));
            case 2 -> random.ints(20, 0, valid.length).forEach(place -> bytes[place] = (byte) random.nextInt());
            case 3 -> {
                return Arrays.copyOf(bytes, at);
            }
            case 4 -> {
                return splice(bytes, at, at, Arrays.copyOfRange(bytes, at, end));
            }
            default -> {
                Matcher word = Pattern.compile("[\\w.-]+").matcher(new String(bytes, StandardCharsets.ISO_8859_1));
                byte[] other = WORDS.get(random.nextInt(WORDS.size())).getBytes(StandardCharsets.UTF_8);
                return word.find(at) ? splice(bytes, word.start(), word.end(), other) : splice(bytes, at, end, other);
            }
        }
        return bytes;
    }

    private static byte[] splice(byte[] bytes, int from, int to, byte[] between) {
        return ByteBuffer.allocate(bytes.length - (to - from) + between.length)
                .put(bytes, 0, from)
                .put(between)
                .put(bytes, to, bytes.length - to)
                .array();
    }
}
