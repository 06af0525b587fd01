package org.cellbraid.formats.hdf5;

import io.jhdf.Superblock;
import io.jhdf.storage.HdfBackingStorage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.concurrent.atomic.AtomicLong;
import org.cellbraid.formats.blocks.Refusal;
import org.cellbraid.formats.blocks.Transfers;

/**
 * What jhdf reads a file through. Its own storage maps files, whose pages then count as resident, and allocates
 * whatever length a damaged header names. This one checks each length first, and ends a structure that loops.
 */
final class BoundedStorage implements HdfBackingStorage {
    /** What a read is charged beyond its length, for the objects that are made of it. */
    private static final int OVERHEAD = 64;

    private final FileChannel file;
    private final long size;
    private final Superblock superblock;
    private final AtomicLong allowance;

    BoundedStorage(FileChannel file, long signatureAt) throws IOException {
        this.file = file;
        size = file.size();
        superblock = Superblock.readSuperblock(file, signatureAt);
        allowance = new AtomicLong((8L << 20) + Math.min(4 * size, 4L << 30));
        if (superblock.getEndOfFileAddress() > size) {
            throw Refusal.damaged("it has %d of its %d bytes".formatted(size, superblock.getEndOfFileAddress()));
        }
    }

    /** Where in the file some bytes are, which must all be there. */
    long place(long address, long length) {
        long place = address + superblock.getBaseAddressByte();
        if (address < 0 || place < 0 || length < 0 || length > size - place) {
            throw Refusal.damaged("it points past its own end");
        }
        return place;
    }

    /** An array's bytes, which are not charged as structure. */
    ByteBuffer data(long address, int length) throws IOException {
        long place = place(address, length);
        return Transfers.fill(file, place, ByteBuffer.allocate(length));
    }

    @Override
    public ByteBuffer readBufferFromAddress(long address, int length) {
        place(address, length);
        if (allowance.addAndGet(-((long) length + OVERHEAD)) < 0) {
            throw Refusal.damaged("its structure runs in a circle");
        }
        try {
            return data(address, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public ByteBuffer map(long address, long length) {
        return readBufferFromAddress(address, Math.toIntExact(length));
    }

    @Override
    public ByteBuffer mapNoOffset(long address, long length) {
        return map(address - getUserBlockSize(), length);
    }

    @Override
    public long getUserBlockSize() {
        return superblock.getBaseAddressByte();
    }

    @Override
    public Superblock getSuperblock() {
        return superblock;
    }

    @Override
    public FileChannel getFileChannel() {
        return file;
    }

    @Override
    public int getSizeOfOffsets() {
        return superblock.getSizeOfOffsets();
    }

    @Override
    public int getSizeOfLengths() {
        return superblock.getSizeOfLengths();
    }

    @Override
    public void close() {
        // The channel is closed by whoever opened it.
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public boolean inMemory() {
        return false;
    }
}
