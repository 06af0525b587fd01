package org.cellbraid.formats.readers;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cellbraid.formats.blocks.Compressed;
import org.cellbraid.formats.blocks.Limits;
import org.cellbraid.formats.blocks.NumberType;
import org.cellbraid.formats.blocks.Refusal;
import org.cellbraid.formats.blocks.Stored;
import org.cellbraid.formats.blocks.Tiled;
import org.cellbraid.formats.blocks.Transfers;
import org.cellbraid.formats.blocks.Transposed;
import org.cellbraid.formats.contents.Contents;
import org.cellbraid.formats.contents.Features;
import org.cellbraid.formats.contents.ReadOptions;

/** Reads a two-dimensional NumPy array. It names nothing, so its cells are numbered and its columns are coordinates. */
final class NpyReader {
    private static final String MAGIC = "\u0093NUMPY";
    private static final int MOST_HEADER_BYTES = 1 << 16;
    private static final Pattern TYPE = Pattern.compile("'descr':\\s*'([<>|=])([fiub])(\\d)'");
    private static final Pattern SHAPE = Pattern.compile("'shape':\\s*\\((\\d{1,18})L?,\\s*(\\d{1,18})L?,?\\s*\\)");

    private NpyReader() {}

    static void read(Path file, ReadOptions options, Contents contents) throws IOException {
        FileChannel channel = contents.open(file);
        ByteBuffer start =
                Transfers.fill(channel, 0, ByteBuffer.allocate((int) Math.min(channel.size(), MOST_HEADER_BYTES)));
        String text = new String(start.array(), StandardCharsets.ISO_8859_1);
        if (!text.startsWith(MAGIC)) {
            throw Refusal.damaged("it does not start as an .npy file does");
        }
        int offset = start.get(MAGIC.length()) == 1 ? 10 + start.getChar(8) : 12 + start.getInt(8);
        String header = text.substring(0, offset);
        Matcher shape = SHAPE.matcher(header);
        Matcher type = TYPE.matcher(header);
        if (!shape.find() || !type.find()) {
            throw new Refusal("it holds no matrix of numbers; save a two-dimensional array of float32");
        }
        NumberType number = numberType(type);
        int rows = (int) Limits.CELLS.check(Long.parseLong(shape.group(1)));
        int columns = (int) Limits.FEATURES.check(Long.parseLong(shape.group(2)));
        if (offset + (long) rows * columns * number.bytes() != channel.size() || rows == 0 || columns == 0) {
            throw Refusal.damaged("its size is not that of %d x %d numbers".formatted(rows, columns));
        }
        Compressed.Range<float[]> values = (from, count) -> {
            float[] read = new float[count];
            Transfers.read(
                    channel,
                    offset + from * number.bytes(),
                    count,
                    number.bytes(),
                    (bytes, done) -> number.toFloats(bytes, read, done));
            return read;
        };
        Stored stored = header.contains("'fortran_order': True")
                ? new Transposed(Tiled.inRows(columns, rows, values))
                : Tiled.inRows(rows, columns, values);
        boolean cellsAreRows = !options.get(ReadOptions.CELLS_IN).orElse("").equals("columns");
        int cells = cellsAreRows ? rows : columns;
        int features = cellsAreRows ? columns : rows;
        contents.add(new Contents.Matrix(
                file,
                DefaultNames.cells(cells),
                Map.of(),
                Features.untyped(DefaultNames.coordinates(features), file),
                List.of("the array names nothing, so its %s are cells, numbered from 0"
                        .formatted(cellsAreRows ? "rows" : "columns")),
                contents.byCell(stored, cellsAreRows, cells, features)));
    }

    private static NumberType numberType(Matcher type) {
        NumberType.Kind kind = switch (type.group(2)) {
            case "f" -> NumberType.Kind.FLOAT;
            case "i" -> NumberType.Kind.SIGNED;
            default -> NumberType.Kind.UNSIGNED;
        };
        return new NumberType(
                kind,
                Integer.parseInt(type.group(3)),
                type.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    }
}
