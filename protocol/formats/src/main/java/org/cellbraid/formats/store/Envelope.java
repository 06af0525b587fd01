package org.cellbraid.formats.store;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import org.cellbraid.solvers.input.BadInputException;

/** The last bytes of a stored file: a payload, then its length and checksum, the format version and a mark. */
final class Envelope {
    static final int VERSION = 1;

    private static final int MARK = 0x43425244;
    private static final int TRAILER = 4 * Integer.BYTES;

    private Envelope() {}

    static void write(byte[] payload, OutputStream out) throws IOException {
        out.write(payload);
        out.write(ByteBuffer.allocate(TRAILER)
                .putInt(payload.length)
                .putInt(checksum(payload, 0, payload.length))
                .putInt(VERSION)
                .putInt(MARK)
                .array());
    }

    static byte[] read(Path file) throws IOException {
        long size = Files.size(file);
        ByteBuffer trailer = ByteBuffer.wrap(bytes(file, size - TRAILER, TRAILER));
        int length = trailer.getInt();
        int checksum = trailer.getInt();
        int version = trailer.getInt();
        if (trailer.getInt() != MARK) {
            throw new DamagedFileException(file, "it is cut short");
        }
        if (version > VERSION) {
            throw new BadInputException("%s has format version %d, but this Cellbraid reads up to %d: upgrade it"
                    .formatted(file, version, VERSION));
        }
        byte[] payload = bytes(file, size - TRAILER - length, length);
        if (checksum(payload, 0, length) != checksum) {
            throw new DamagedFileException(file, "its checksum is wrong");
        }
        return payload;
    }

    /** Not through a channel, which an interrupt would close with an error of its own. */
    static byte[] bytes(Path file, long from, int length) throws IOException {
        try (java.io.RandomAccessFile in = new java.io.RandomAccessFile(file.toFile(), "r")) {
            if (from < 0 || length < 0 || from + length > in.length()) {
                throw new DamagedFileException(file, "it is cut short");
            }
            byte[] bytes = new byte[length];
            in.seek(from);
            in.readFully(bytes);
            return bytes;
        }
    }

    static int checksum(byte[] bytes, int from, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, from, length);
        return (int) crc.getValue();
    }
}
