package org.cellbraid.formats.hdf5;

import io.jhdf.api.dataset.ContiguousDataset;
import io.jhdf.dataset.DatasetBase;
import io.jhdf.dataset.chunked.ChunkedDatasetBase;
import io.jhdf.object.datatype.CompoundDataType;
import io.jhdf.object.datatype.CompoundDataType.CompoundDataMember;
import io.jhdf.object.datatype.DataType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.cellbraid.formats.blocks.Limits;
import org.cellbraid.formats.blocks.NumberType;
import org.cellbraid.formats.blocks.Refusal;
import org.cellbraid.formats.blocks.Tiled;
import org.cellbraid.formats.blocks.Transfers;
import org.jspecify.annotations.Nullable;

/** An array in an HDF5 file, read a range at a time, from any number of threads. */
public final class Hdf5Array {
    private final BoundedStorage storage;
    private final DatasetBase dataset;
    private final long[] shape;
    private final int elementBytes;
    private @Nullable Chunks chunks;

    Hdf5Array(BoundedStorage storage, DatasetBase dataset) {
        this.storage = storage;
        this.dataset = dataset;
        shape = dataset.getDimensionsAsLong();
        elementBytes = (int) Limits.NAME_BYTES.check(dataset.getDataType().getSize());
    }

    public int rank() {
        return shape.length;
    }

    /** The size of the first axis. */
    public long length() {
        return shape.length == 0 ? 1 : shape[0];
    }

    /** The heap that reading takes at once for each thread, beyond what is asked for. */
    public long chunkBytes() {
        return dataset instanceof ChunkedDatasetBase chunked
                ? Arrays.stream(chunked.getChunkDimensions()).asLongStream().reduce(elementBytes, Math::multiplyExact)
                : 0;
    }

    /** Whether it is a list of texts, whole numbers or truth values. */
    public boolean holdsCategories() {
        return rank() == 1 && Elements.areCategories(dataset.getDataType());
    }

    public boolean holdsTexts() {
        return rank() == 1 && Elements.areTexts(dataset.getDataType());
    }

    public float[] floats(long from, int count) throws IOException {
        NumberType type = numberType();
        float[] values = new float[count];
        read(from, count, (bytes, done) -> type.toFloats(bytes, values, done));
        return values;
    }

    public int[] indices(long from, int count) throws IOException {
        NumberType type = numberType();
        int[] values = new int[count];
        read(from, count, (bytes, done) -> type.toIndices(bytes, values, done));
        return values;
    }

    /** The whole list, which is no longer than a list of cells may be. */
    public long[] longs() throws IOException {
        NumberType type = numberType();
        long[] values = new long[listLength()];
        read(0, values.length, (bytes, done) -> {
            bytes.order(type.order());
            for (int i = 0; i < bytes.remaining() / elementBytes; i++) {
                values[done + i] = type.whole(bytes, bytes.position() + i * elementBytes);
            }
        });
        return values;
    }

    /** The whole list as texts, whichever type it has. */
    public List<String> texts() throws IOException {
        return texts(dataset.getDataType(), 0);
    }

    /** The fields of a list of records that hold categories, in their order. */
    public List<String> fields() {
        return members().map(CompoundDataMember::getName).toList();
    }

    public List<String> field(String name) throws IOException {
        CompoundDataMember member = members()
                .filter(field -> field.getName().equals(name))
                .findFirst()
                .orElseThrow();
        return texts(member.getDataType(), member.getOffset());
    }

    private Stream<CompoundDataMember> members() {
        return dataset.getDataType() instanceof CompoundDataType records
                ? records.getMembers().stream().filter(member -> Elements.areCategories(member.getDataType()))
                : Stream.empty();
    }

    private List<String> texts(DataType type, int offset) throws IOException {
        Elements elements = new Elements(storage, type);
        List<String> texts = new ArrayList<>();
        read(0, listLength(), (bytes, done) -> {
            for (int at = bytes.position(); at < bytes.limit(); at += elementBytes) {
                texts.add(elements.text(bytes, at + offset));
            }
        });
        return texts;
    }

    /** Where in the file an array that is stored in one piece starts. */
    public long place() {
        return storage.place(((ContiguousDataset) dataset).getDataAddress(), dataset.getSizeInBytes());
    }

    public Tiled matrix() {
        if (rank() != 2) {
            throw new Refusal("%s has %d dimensions, but a matrix has two".formatted(dataset.getPath(), rank()));
        }
        int rows = (int) Limits.CELLS.check(shape[0]);
        int columns = (int) Limits.FEATURES.check(shape[1]);
        if (!(dataset instanceof ChunkedDatasetBase chunked)) {
            return Tiled.inRows(rows, columns, this::floats);
        }
        NumberType type = numberType();
        int[] tile = chunked.getChunkDimensions();
        int across = (columns + tile[1] - 1) / tile[1];
        return new Tiled(rows, columns, tile[0], tile[1], (row, column) -> {
            byte[] bytes = chunks().read(row / tile[0] * across + column / tile[1]);
            float[] values = new float[bytes.length / elementBytes];
            type.toFloats(ByteBuffer.wrap(bytes), values, 0);
            return values;
        });
    }

    private NumberType numberType() {
        return Elements.numberType(dataset.getDataType())
                .orElseThrow(() -> new Refusal(dataset.getPath() + " holds no numbers"));
    }

    /** Checked against what the file holds, so that a damaged length allocates nothing. */
    private int listLength() {
        if (length() != 0) {
            // A list of starts has one more element than there are cells.
            Limits.CELLS.check(length() - 1);
        }
        int length = (int) length();
        if (dataset instanceof ChunkedDatasetBase) {
            chunks();
        } else if (length > 0) {
            storage.place(0, (long) length * elementBytes);
        }
        return length;
    }

    private synchronized Chunks chunks() {
        if (chunks == null) {
            chunks = new Chunks(storage, (ChunkedDatasetBase) dataset);
        }
        return chunks;
    }

    private void read(long from, int count, Transfers.Piece piece) throws IOException {
        if (count == 0) {
            return;
        }
        if (from + count > dataset.getSize()) {
            throw Refusal.damaged(dataset.getPath() + " is shorter than the other parts of its matrix");
        }
        if (dataset instanceof ChunkedDatasetBase chunked) {
            readChunks(chunked.getChunkDimensions(), from, count, piece);
        } else if (dataset instanceof ContiguousDataset) {
            Transfers.read(storage.getFileChannel(), place() + from * elementBytes, count, elementBytes, piece);
        } else {
            piece.accept(dataset.getDataBuffer().slice((int) from * elementBytes, count * elementBytes), 0);
        }
    }

    private void readChunks(int[] chunkShape, long from, int count, Transfers.Piece piece) throws IOException {
        if (chunkShape.length != 1) {
            throw Refusal.damaged(dataset.getPath() + " is no list");
        }
        int length = chunkShape[0];
        for (int done = 0; done < count; ) {
            int number = (int) ((from + done) / length);
            int skipped = (int) ((from + done) % length);
            int taken = Math.min(length - skipped, count - done);
            byte[] bytes = taken == length ? chunks().read(number) : chunks().readShared(number);
            piece.accept(ByteBuffer.wrap(bytes, skipped * elementBytes, taken * elementBytes), done);
            done += taken;
        }
    }
}
