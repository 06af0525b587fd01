package org.cellbraid.formats.readers;

import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.cellbraid.formats.blocks.Limits;
import org.cellbraid.formats.contents.Features;
import org.cellbraid.formats.contents.Modalities;
import org.cellbraid.formats.text.Lines;
import org.cellbraid.formats.text.TextBlocks;
import org.cellbraid.formats.text.TextFiles;
import org.cellbraid.formats.text.UserFiles;

/** Reads the lists that name a matrix's barcodes and features. */
final class NameLists {
    private static final Set<String> TITLES = Set.of(
            "x",
            "barcode",
            "barcodes",
            "cell",
            "cell_id",
            "gene",
            "genes",
            "gene_id",
            "gene_ids",
            "id",
            "feature",
            "features",
            "feature_id",
            "peak",
            "peaks",
            "chr",
            "chrom");

    private NameLists() {}

    /** The fields of each line, without quotes, and without the title that R and pandas put above them. */
    static List<List<String>> rows(Path file) {
        return UserFiles.read(file, () -> {
            List<List<String>> rows = new ArrayList<>();
            try (InputStream in = TextFiles.bytes(file)) {
                new TextBlocks(file, in, 0).parse(NameLists::parse, some -> {
                    Limits.CELLS.check((long) rows.size() + some.size());
                    rows.addAll(some);
                });
            }
            return !rows.isEmpty() && TITLES.contains(rows.get(0).get(0).toLowerCase(Locale.ROOT))
                    ? rows.subList(1, rows.size())
                    : rows;
        });
    }

    private static List<List<String>> parse(Lines lines) {
        List<List<String>> rows = new ArrayList<>();
        while (lines.next()) {
            List<String> fields = new ArrayList<>(1);
            do {
                String field = lines.field().strip();
                Limits.NAME_BYTES.check(field.length());
                boolean quoted = field.length() > 1 && field.startsWith("\"") && field.endsWith("\"");
                fields.add(quoted ? field.substring(1, field.length() - 1) : field);
            } while (lines.hasField());
            rows.add(fields);
        }
        return rows;
    }

    static List<String> barcodes(Path file) {
        return column(rows(file), 0);
    }

    /** From {@code features.tsv}, {@code genes.tsv} or {@code peaks.bed}. */
    static Features features(Path file) {
        List<List<String>> rows = rows(file);
        if (!rows.isEmpty() && rows.stream().allMatch(row -> isPosition(row, 0))) {
            return Features.of(
                    Modalities.ATAC, rows.stream().map(row -> position(row, 0)).toList());
        }
        List<String> names = rows.stream()
                .map(row -> row.size() > 1 && !row.get(1).isEmpty() ? row.get(1) : row.get(0))
                .toList();
        boolean typed = rows.stream().allMatch(row -> row.size() > 2)
                && rows.stream()
                        .map(row -> row.get(2))
                        .distinct()
                        .map(Modalities::canonical)
                        .anyMatch(Modalities::isKnown);
        return Features.typed(names, typed ? column(rows, 2) : List.of(), file)
                .withStartSites(
                        column(rows, 0),
                        rows.stream()
                                .map(row -> isPosition(row, 3) ? position(row, 3) : "")
                                .toList());
    }

    private static List<String> column(List<List<String>> rows, int place) {
        return rows.stream().map(row -> row.get(place)).toList();
    }

    private static boolean isPosition(List<String> row, int from) {
        return row.size() >= from + 3 && isWhole(row.get(from + 1)) && isWhole(row.get(from + 2));
    }

    private static boolean isWhole(String field) {
        return StringUtils.isNumeric(field);
    }

    private static String position(List<String> row, int from) {
        return row.get(from) + ":" + row.get(from + 1) + "-" + row.get(from + 2);
    }
}
