package org.cellbraid.formats.readers;

import static java.util.Objects.requireNonNull;

import htsjdk.samtools.util.BlockCompressedInputStream;
import htsjdk.samtools.util.Log;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.cellbraid.formats.blocks.Blocks;
import org.cellbraid.formats.blocks.Entries;
import org.cellbraid.formats.blocks.Limits;
import org.cellbraid.formats.blocks.Refusal;
import org.cellbraid.formats.blocks.Regrouper;
import org.cellbraid.formats.contents.Contents;
import org.cellbraid.formats.contents.Features;
import org.cellbraid.formats.contents.Layout;
import org.cellbraid.formats.contents.Modalities;
import org.cellbraid.formats.contents.ReadOptions;
import org.cellbraid.formats.text.Lines;
import org.cellbraid.formats.text.Table;
import org.cellbraid.formats.text.TextBlocks;
import org.cellbraid.formats.text.TextFiles;
import org.cellbraid.formats.text.UserFiles;
import org.cellbraid.solvers.intake.Droplets;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseBuilder;
import org.cellbraid.solvers.matrix.SparseRows;

/** Counts a fragments file's fragments by cell and peak, in one pass. A fragment counts once, where its middle lies. */
final class FragmentsReader {
    private static final Pattern LINE =
            Pattern.compile("[^\t]+\t\\d+\t\\d+\t[^\t]*[A-Za-z][^\t]*(\t\\d+(\t[-+.])?)?\\s*");

    /** Without a list, a cell has a twentieth of the fragments of the richest barcodes, within these bounds. */
    private static final int LOWEST_THRESHOLD = 100;

    private static final int HIGHEST_THRESHOLD = 1_000;

    private final Map<String, Integer> numbers = new HashMap<>();
    private final List<String> barcodes;
    private final boolean listed;
    private final Regions regions;
    private final Regrouper byCell;
    private final Entries entries = new Entries(1 << 12);
    private int[] fragments;

    private FragmentsReader(Optional<List<String>> cells, Regions regions, Regrouper byCell) {
        listed = cells.isPresent();
        barcodes = new ArrayList<>(cells.orElse(List.of()));
        IntStream.range(0, barcodes.size()).forEach(cell -> numbers.put(barcodes.get(cell), cell));
        fragments = new int[barcodes.size()];
        this.regions = regions;
        this.byCell = byCell;
    }

    static boolean recognises(Path file) throws IOException {
        try (BufferedReader text = TextFiles.open(file)) {
            char[] start = new char[1 << 18];
            return new String(start, 0, IOUtils.read(text, start))
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .findFirst()
                    .filter(LINE.asMatchPredicate())
                    .isPresent();
        }
    }

    static void read(Layout layout, ReadOptions options, Contents contents) throws IOException {
        Optional<Path> list = layout.companion(Layout.Companion.BARCODES);
        Regions regions = layout.companion(Layout.Companion.FEATURES)
                .<Regions>map(Regions.Listed::new)
                .orElseGet(Regions.Called::new);
        FragmentsReader reader = new FragmentsReader(list.map(FragmentsReader::cells), regions, contents.regrouper());
        try (InputStream in = open(layout.main())) {
            new TextBlocks(layout.main(), in, 0).forEachLine(reader::count);
        }
        reader.byCell.drain(reader.entries, true);
        contents.add(reader.matrix(layout.main(), list, options));
    }

    /** Block-gzipped files inflate faster through htsjdk, and one that is cut between two blocks is noticed. */
    private static InputStream open(Path file) throws IOException {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            if (!BlockCompressedInputStream.isValidFile(in)) {
                return TextFiles.bytes(file);
            }
        }
        if (BlockCompressedInputStream.checkTermination(file)
                != BlockCompressedInputStream.FileTermination.HAS_TERMINATOR_BLOCK) {
            throw Refusal.damaged("its last block is missing");
        }
        // htsjdk writes its own remarks to standard error.
        Log.setGlobalLogLevel(Log.LogLevel.ERROR);
        return TextFiles.inflated(file, compressed -> {
            BlockCompressedInputStream blocks = new BlockCompressedInputStream(compressed);
            blocks.setCheckCrcs(true);
            return blocks;
        });
    }

    /** A plain list, or Cell Ranger's table of all barcodes with a column that marks the cells. */
    private static List<String> cells(Path file) {
        if (!TextFiles.plainName(file).endsWith(".csv")) {
            return NameLists.barcodes(file);
        }
        return UserFiles.read(file, () -> {
            try (Table table = new Table(file, "barcode")) {
                int barcode = table.require("barcode");
                int isCell = table.find("is_cell") >= 0 ? table.find("is_cell") : table.require("is__cell_barcode");
                List<String> cells = new ArrayList<>();
                table.forEachRow(row -> {
                    if (Table.field(row, isCell).equals("1")) {
                        cells.add(Table.field(row, barcode));
                    }
                });
                return cells;
            }
        });
    }

    private void count(Lines line) {
        String contig = line.field();
        long start = line.whole();
        long end = line.whole();
        String barcode = line.field();
        if (barcode.isEmpty() || start > end || end > Integer.MAX_VALUE) {
            throw line.problem("a fragment is a contig, a start, an end and a barcode; copy the file again");
        }
        Integer cell = listed ? numbers.get(barcode) : numbers.computeIfAbsent(barcode, this::number);
        if (cell != null) {
            fragments[cell]++;
            int region = regions.count(contig, (int) ((start + end) / 2));
            if (region >= 0) {
                entries.add(cell, region, 1);
                byCell.drain(entries, false);
            }
        }
    }

    private int number(String barcode) {
        Limits.NAME_BYTES.check(barcode.length());
        barcodes.add(barcode);
        if (Limits.CELLS.check(barcodes.size()) > fragments.length) {
            fragments = Arrays.copyOf(fragments, 2 * barcodes.size());
        }
        return barcodes.size() - 1;
    }

    private Contents.Matrix matrix(Path file, Optional<Path> list, ReadOptions options) {
        int[] totals = Arrays.copyOf(fragments, barcodes.size());
        int threshold = listed
                ? 0
                : options.get(ReadOptions.MIN_FRAGMENTS)
                        .map(Integer::valueOf)
                        .orElseGet(
                                () -> Math.max(LOWEST_THRESHOLD, Math.min(HIGHEST_THRESHOLD, Droplets.cutOff(totals))));
        int[] kept = Indices.where(totals.length, cell -> totals[cell] >= threshold);
        if (Arrays.stream(kept).allMatch(cell -> totals[cell] == 0)) {
            throw new Refusal(
                    list.map(named -> "it has no fragment of any barcode in " + named + "; are they of one run?")
                            .orElse(
                                    "it gives no matrix, since no barcode has the %d fragments that make a cell; put barcodes.tsv beside it, or lower --min-fragments"
                                            .formatted(threshold)));
        }
        Regions.Peaks peaks = regions.peaks();
        String cellNote = list.map(named -> "the cells are those of " + named.getFileName())
                .orElse("the cells are the %d of %d barcodes with at least %d fragments; --min-fragments changes this"
                        .formatted(kept.length, totals.length, threshold));
        return new Contents.Matrix(
                file,
                Arrays.stream(kept).mapToObj(barcodes::get).toList(),
                Map.of(),
                Features.of(Modalities.ATAC, peaks.names()),
                List.of(cellNote, peaks.note()),
                () -> select(byCell.blocks(totals.length, peaks.ofRegion().length), kept, peaks));
    }

    /** The cells' rows, by peak, from the blocks of barcodes that have any cell. */
    private static Blocks select(Blocks all, int[] kept, Regions.Peaks peaks) {
        IntStream.Builder starts = IntStream.builder().add(0);
        Map<Integer, Integer> blockAt = new HashMap<>();
        for (int block = 0, next = 0; block < all.count(); block++) {
            int first = next;
            while (next < kept.length && kept[next] < all.starts()[block + 1]) {
                next++;
            }
            if (next > first) {
                blockAt.put(first, block);
                starts.add(next);
            }
        }
        return new Blocks(peaks.names().size(), starts.build().toArray(), (from, to) -> {
            int block = requireNonNull(blockAt.get(from));
            SparseRows rows = all.read(block);
            SparseBuilder counts = new SparseBuilder(peaks.names().size(), to - from, (int) rows.entries() / 2);
            for (int cell = from; cell < to; cell++) {
                int row = kept[cell] - all.starts()[block];
                for (int p = rows.starts()[row]; p < rows.starts()[row + 1]; p++) {
                    int peak = peaks.ofRegion()[rows.indices()[p]];
                    if (peak >= 0) {
                        counts.accumulate(peak, 1);
                    }
                }
                counts.endRow();
            }
            return counts.build();
        });
    }
}
