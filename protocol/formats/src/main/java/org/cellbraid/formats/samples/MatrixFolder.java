package org.cellbraid.formats.samples;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.cellbraid.formats.text.Reading;
import org.cellbraid.formats.text.TextFiles;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;

/** A 10x matrix folder: a Matrix Market file with features as rows, and the names of its rows and columns. */
record MatrixFolder(Path matrix, Path barcodes, Path features) {
    private static final Map<String, String> MODALITIES =
            Map.of("Gene Expression", "rna", "Peaks", "atac", "Antibody Capture", "protein");

    static MatrixFolder find(Path folder) throws IOException {
        try (Stream<Path> listing = Files.list(folder)) {
            List<Path> files = listing.sorted().toList();
            return new MatrixFolder(
                    only(folder, files, "matrix.mtx"),
                    only(folder, files, "barcodes.tsv"),
                    only(folder, files, "features.tsv", "genes.tsv"));
        }
    }

    private static Path only(Path folder, List<Path> files, String... endings) {
        List<Path> found = files.stream()
                .filter(file -> Arrays.stream(endings).anyMatch(TextFiles.plainName(file)::endsWith))
                .toList();
        if (found.size() != 1) {
            throw new BadInputException(
                    "%s: a matrix folder needs one %s, but there are %d".formatted(folder, endings[0], found.size()));
        }
        return found.get(0);
    }

    List<Path> files() {
        return List.of(matrix, barcodes, features);
    }

    Contents read() {
        List<String> cells = lines(barcodes).stream().map(fields -> fields[0]).toList();
        List<String[]> rows = lines(features);
        SparseRows counts = Reading.of(matrix, () -> MatrixMarket.read(matrix, rows.size(), cells.size()));
        Function<String[], String> modalityOf =
                fields -> fields.length > 2 ? MODALITIES.getOrDefault(fields[2], "other") : "";
        return Contents.inMemory(rows.stream()
                .map(modalityOf)
                .distinct()
                .map(modality -> {
                    int[] own = Indices.where(
                            rows.size(), row -> modalityOf.apply(rows.get(row)).equals(modality));
                    List<String> names = Arrays.stream(own)
                            .mapToObj(rows::get)
                            .map(fields -> fields[Math.min(1, fields.length - 1)])
                            .toList();
                    return new Contents.Part(
                            modality,
                            cells,
                            names,
                            counts.mapColumns(Indices.placesOf(own, rows.size()), own.length),
                            Map.of());
                })
                .toList());
    }

    private static List<String[]> lines(Path file) {
        return Reading.of(file, () -> {
            try (BufferedReader text = TextFiles.open(file)) {
                return text.lines()
                        .filter(line -> !line.isBlank())
                        .map(line -> line.split("\t", -1))
                        .toList();
            }
        });
    }
}
