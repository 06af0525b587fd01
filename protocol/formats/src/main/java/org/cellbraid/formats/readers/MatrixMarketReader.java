package org.cellbraid.formats.readers;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cellbraid.formats.blocks.Entries;
import org.cellbraid.formats.blocks.Limits;
import org.cellbraid.formats.blocks.Refusal;
import org.cellbraid.formats.blocks.Regrouper;
import org.cellbraid.formats.contents.Contents;
import org.cellbraid.formats.contents.Features;
import org.cellbraid.formats.contents.Layout;
import org.cellbraid.formats.text.Lines;
import org.cellbraid.formats.text.TextBlocks;
import org.cellbraid.formats.text.TextFiles;

/** Reads a Matrix Market file in coordinate form, with the lists that name its rows and columns. */
final class MatrixMarketReader {
    private static final Pattern SIZES = Pattern.compile("(\\d{1,18})\\s+(\\d{1,18})\\s+(\\d{1,18})");

    /** @param pattern whether entries have no value, and stand for one */
    private record Header(int lines, long rows, long columns, long entries, boolean pattern) {}

    private final Path file;
    private final Header header;
    private final boolean cellsAreRows;

    private MatrixMarketReader(Path file, Header header, boolean cellsAreRows) {
        this.file = file;
        this.header = header;
        this.cellsAreRows = cellsAreRows;
    }

    static void read(Layout layout, Contents contents) throws IOException {
        Header header;
        try (InputStream in = TextFiles.bytes(layout.main())) {
            header = header(in);
        }
        Path barcodes = layout.companion(Layout.Companion.BARCODES).orElseThrow();
        Path names = layout.companion(Layout.Companion.FEATURES).orElseThrow();
        List<String> cells = NameLists.barcodes(barcodes);
        Features features = NameLists.features(names);
        boolean usual = header.rows == features.count() && header.columns == cells.size();
        if (!usual && (header.rows != cells.size() || header.columns != features.count())) {
            throw new Refusal(
                    "the matrix is %d x %d, but %s names %d features and %s names %d barcodes; are they of one run?"
                            .formatted(
                                    header.rows,
                                    header.columns,
                                    names.getFileName(),
                                    features.count(),
                                    barcodes.getFileName(),
                                    cells.size()));
        }
        MatrixMarketReader matrix = new MatrixMarketReader(layout.main(), header, !usual);
        contents.add(new Contents.Matrix(
                layout.main(),
                cells,
                Map.of(),
                features,
                usual ? List.of() : List.of("the matrix has a row for each barcode, so it is transposed"),
                () -> matrix.sort(contents.regrouper()).blocks(cells.size(), features.count())));
    }

    private static Header header(InputStream in) throws IOException {
        String banner = line(in).toLowerCase(Locale.ROOT);
        if (!banner.matches(
                "%+matrixmarket\\s+matrix\\s+coordinate\\s+(integer|real|double|pattern|unsigned-integer)\\s+general")) {
            throw new Refusal(
                    "line 1 is not '%%MatrixMarket matrix coordinate integer general' or the like; save it as a sparse matrix");
        }
        int lines = 1;
        String line;
        do {
            line = line(in);
            lines++;
        } while (line.isEmpty() || line.startsWith("%"));
        Matcher sizes = SIZES.matcher(line);
        if (!sizes.matches()) {
            throw Refusal.damaged("line " + lines + " does not give the numbers of rows, columns and entries");
        }
        return new Header(
                lines,
                Limits.FEATURES.check(Long.parseLong(sizes.group(1))),
                Limits.CELLS.check(Long.parseLong(sizes.group(2))),
                Limits.NONZEROS.check(Long.parseLong(sizes.group(3))),
                banner.contains("pattern"));
    }

    private static String line(InputStream in) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                return Optional.of(line.toString().strip())
                        .filter(last -> !last.isEmpty())
                        .orElseThrow(() -> Refusal.damaged("it ends in its header"));
            }
            Limits.LINE_BYTES.check(line.append((char) next).length());
        }
        return line.toString().strip();
    }

    private Regrouper sort(Regrouper byCell) throws IOException {
        try (InputStream in = TextFiles.bytes(file)) {
            header(in);
            new TextBlocks(file, in, header.lines).parse(lines -> byCell.write(parse(lines)), run -> {
                byCell.add(run);
                if (byCell.entries() > header.entries) {
                    throw Refusal.damaged(
                            "it has more than the %d entries that its header claims".formatted(header.entries));
                }
            });
        }
        if (byCell.entries() < header.entries) {
            throw Refusal.damaged("it ends after %d of its %d entries".formatted(byCell.entries(), header.entries));
        }
        return byCell;
    }

    private Entries parse(Lines lines) {
        Entries entries = new Entries(lines.size() / 10);
        while (lines.next()) {
            long row = lines.whole();
            long column = lines.whole();
            float value = header.pattern ? 1 : lines.number();
            if (row < 1 || row > header.rows || column < 1 || column > header.columns) {
                throw lines.problem("row %d, column %d is outside the matrix of %d x %d; export it again"
                        .formatted(row, column, header.rows, header.columns));
            }
            entries.add((int) (cellsAreRows ? row : column) - 1, (int) (cellsAreRows ? column : row) - 1, value);
        }
        return entries;
    }
}
