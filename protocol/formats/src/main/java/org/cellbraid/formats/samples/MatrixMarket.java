package org.cellbraid.formats.samples;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Objects;
import java.util.regex.Pattern;
import org.cellbraid.formats.text.TextFiles;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseBuilder;
import org.cellbraid.solvers.matrix.SparseRows;

/** Reads a coordinate Matrix Market file whose rows are features, into a matrix whose rows are cells. */
final class MatrixMarket {
    private static final Pattern SPACE = Pattern.compile("\\s+");

    private MatrixMarket() {}

    static SparseRows read(Path file, int features, int cells) throws IOException {
        try (BufferedReader text = TextFiles.open(file)) {
            Iterator<String[]> lines = text.lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("%"))
                    .map(line -> SPACE.split(line.strip()))
                    .iterator();
            String[] sizes = lines.next();
            if (Integer.parseInt(sizes[0]) != features || Integer.parseInt(sizes[1]) != cells) {
                throw new BadInputException(
                        "%s: the matrix is %s x %s, but the folder names %d features and %d barcodes"
                                .formatted(file, sizes[0], sizes[1], features, cells));
            }
            int entries = Integer.parseInt(sizes[2]);
            int[] cellOf = new int[entries];
            int[] featureOf = new int[entries];
            float[] values = new float[entries];
            for (int entry = 0; entry < entries; entry++) {
                if (!lines.hasNext()) {
                    throw new BadInputException(
                            "%s: the file ends after %d of its %d entries".formatted(file, entry, entries));
                }
                String[] fields = lines.next();
                featureOf[entry] = Integer.parseInt(fields[0]) - 1;
                cellOf[entry] = Objects.checkIndex(Integer.parseInt(fields[1]) - 1, cells);
                values[entry] = Float.parseFloat(fields[2]);
            }
            SparseBuilder matrix = new SparseBuilder(features, cells, entries);
            for (int[] ofCell : Indices.groups(cellOf, cells)) {
                Arrays.stream(ofCell).forEach(entry -> matrix.accumulate(featureOf[entry], values[entry]));
                matrix.endRow();
            }
            return matrix.build();
        }
    }
}
