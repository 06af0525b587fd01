package org.cellbraid.formats.text;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.io.function.IOFunction;
import org.cellbraid.formats.blocks.InOrder;
import org.cellbraid.formats.blocks.Limits;
import org.cellbraid.solvers.input.BadInputException;
import org.jspecify.annotations.Nullable;

/** Cuts a large text file into blocks of whole lines. One core reads and inflates while the others parse. */
public final class TextBlocks {
    /** Blocks start small, so that a small file is spread over the cores and allocates little. */
    private static final int FIRST_BYTES = 1 << 17;

    private static final int MOST_BYTES = 1 << 21;

    private record Block(byte[] bytes, Lines lines) {}

    private record Parsed<T>(Block block, @Nullable T result, Lines.@Nullable Problem problem) {}

    private final Path file;
    private final InputStream in;
    private final Queue<byte[]> spare = new ConcurrentLinkedQueue<>();
    private byte[] carried = new byte[0];
    private int size = FIRST_BYTES;
    private long linesBefore;

    /** @param linesBefore how many lines were taken from the stream already */
    public TextBlocks(Path file, InputStream in, long linesBefore) {
        this.file = file;
        this.in = in;
        this.linesBefore = linesBefore;
    }

    /** Parses blocks on all cores, each to its end, and hands the results on in order. */
    public <T> void parse(Function<Lines, T> parser, Consumer<T> inOrder) {
        run(
                block -> {
                    try {
                        return new Parsed<T>(block, parser.apply(block.lines), null);
                    } catch (Lines.Problem e) {
                        return new Parsed<T>(block, null, e);
                    }
                },
                parsed -> {
                    if (parsed.problem != null) {
                        throw parsed.problem;
                    }
                    inOrder.accept(requireNonNull(parsed.result));
                });
    }

    /** Hands over every line in order, for work that cannot be shared out. */
    public void forEachLine(Consumer<Lines> action) {
        run(block -> new Parsed<Block>(block, block, null), parsed -> {
            while (parsed.block.lines.next()) {
                action.accept(parsed.block.lines);
            }
        });
    }

    private <T> void run(IOFunction<Block, Parsed<T>> work, Consumer<Parsed<T>> inOrder) {
        InOrder.<Block, Parsed<T>>run(this::next, work, parsed -> {
            Lines lines = parsed.block.lines;
            try {
                inOrder.accept(parsed);
            } catch (Lines.Problem e) {
                throw new BadInputException(
                        "%s, line %d: %s".formatted(file, linesBefore + lines.passed() + 1, e.getMessage()), e);
            }
            linesBefore += lines.passed();
            spare.add(parsed.block.bytes);
        });
    }

    private @Nullable Block next() throws IOException {
        while (true) {
            int wanted = (int) Limits.LINE_BYTES.check(carried.length) + Math.max(size, carried.length);
            byte[] bytes = spare.poll();
            if (bytes == null || bytes.length <= wanted) {
                bytes = new byte[wanted + FIRST_BYTES];
            }
            size = Math.min(MOST_BYTES, size + size / 2);
            System.arraycopy(carried, 0, bytes, 0, carried.length);
            int filled = carried.length + in.readNBytes(bytes, carried.length, wanted - carried.length);
            if (filled == 0) {
                return null;
            }
            if (filled < wanted) {
                bytes[filled++] = '\n';
            }
            int end = filled;
            while (end > 0 && bytes[end - 1] != '\n') {
                end--;
            }
            carried = Arrays.copyOfRange(bytes, end, filled);
            if (end > 0) {
                return new Block(bytes, new Lines(bytes, end));
            }
        }
    }
}
