package org.cellbraid.formats.samples;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.cellbraid.formats.store.SampleFile;
import org.cellbraid.formats.text.Reading;
import org.cellbraid.formats.text.TextFiles;
import org.cellbraid.solvers.genome.Interval;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.Delivered;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.matrix.CellMatrix;

/** Reads any supported file or folder into checked, stored samples. */
public final class SampleReader {
    private SampleReader() {}

    /**
     * Parses the input once, into one {@link SampleFile} for each modality that it is asked for.
     *
     * @param source what the input is called in messages and results
     * @param options the settings by name, of which some choose what is read
     * @param destination gives the file for a modality
     * @throws BadInputException if the input is at fault
     * @throws IOException if the destination cannot be written
     */
    public static List<Sample> read(
            Input input, String source, Map<String, String> options, Function<String, Path> destination)
            throws IOException {
        try (Contents contents = Reading.of(source, () -> open(input.path()))) {
            List<Sample> samples = new ArrayList<>();
            for (Contents.Part part : wanted(contents.parts(), input)) {
                check(part, source);
                String modality = input.modality().isEmpty() ? modalityOf(part) : input.modality();
                Sample raw = new Sample(
                        modality,
                        input.sample(),
                        source,
                        "",
                        part.cells(),
                        part.features(),
                        new CheckedMatrix(part, source),
                        part.columns(),
                        Delivered.NOTHING);
                samples.add(SampleFile.write(raw, destination.apply(modality)));
            }
            return samples;
        }
    }

    /** The bytes of heap that reading the path needs, judged from headers and sizes alone. */
    public static long estimateMemory(Path path) {
        return ReadingMemory.of(path);
    }

    private static Contents open(Path path) throws IOException {
        if (!Files.exists(path)) {
            throw new NoSuchFileException(path.toString());
        }
        if (Files.isDirectory(path)) {
            return MatrixFolder.find(path).read();
        }
        String name = TextFiles.plainName(path);
        if (name.endsWith(".h5ad")) {
            return AnnDataReader.read(path);
        }
        if (name.endsWith(".tsv") || name.endsWith(".csv") || name.endsWith(".txt")) {
            return TableReader.read(path);
        }
        throw new BadInputException(
                path + ": the format is not known; give an .h5ad file, a 10x matrix folder, or a .tsv or .csv table");
    }

    private static List<Contents.Part> wanted(List<Contents.Part> parts, Input input) {
        if (input.modality().isEmpty() || parts.size() == 1) {
            return parts;
        }
        List<Contents.Part> named = parts.stream()
                .filter(part -> part.modality().equals(input.modality()))
                .toList();
        if (named.isEmpty()) {
            throw new BadInputException("%s holds %s, but no %s"
                    .formatted(
                            input.path(),
                            parts.stream().map(Contents.Part::modality).collect(Collectors.joining(" and ")),
                            input.modality()));
        }
        return named;
    }

    private static String modalityOf(Contents.Part part) {
        return !part.modality().isEmpty()
                ? part.modality()
                : Interval.parse(part.features().get(0)).isPresent() ? "atac" : "rna";
    }

    private static void check(Contents.Part part, String source) {
        CellMatrix matrix = part.matrix();
        if (matrix.rows() != part.cells().size()
                || matrix.columns() != part.features().size()) {
            throw new BadInputException("%s: the matrix has %d cells and %d features, but %d and %d are named"
                    .formatted(
                            source,
                            matrix.rows(),
                            matrix.columns(),
                            part.cells().size(),
                            part.features().size()));
        }
        if (matrix.rows() == 0 || matrix.columns() == 0) {
            throw new BadInputException(source + ": the matrix is empty");
        }
        Set<String> seen = new HashSet<>();
        for (String cell : part.cells()) {
            if (!seen.add(cell)) {
                throw new BadInputException("%s: the barcode '%s' is there twice; make the barcodes of a sample unique"
                        .formatted(source, cell));
            }
        }
    }
}
