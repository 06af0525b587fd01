package org.cellbraid.formats.contents;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cellbraid.formats.text.TextFiles;
import org.cellbraid.solvers.input.BadInputException;

/**
 * Which files an input stands for, by their names alone.
 *
 * @param main the file that holds the values
 * @param companions the files beside it that are read too
 * @param passedOver the unfiltered matrix that was named, where the filtered one beside it is read instead
 */
public record Layout(Path main, Map<Companion, Path> companions, Optional<Layout> passedOver) {
    public enum Companion {
        BARCODES,
        FEATURES,
        PEAK_ANNOTATION
    }

    /** What pipelines call their outputs and the folders around them, the best first. */
    private static final List<Pattern> OUTPUTS = Stream.of(
                    ".*filtered_(feature|peak|gene)_bc_matri(x|ces)(_h5)?\\.h5",
                    ".*filtered_(feature|peak|gene)_bc_matri(x|ces)(_mex)?|filtered",
                    "outs|count|.*solo\\.out|gene",
                    "genefull.*",
                    ".*raw_(feature|peak|gene)_bc_matri(x|ces)(_h5)?\\.h5",
                    ".*raw_(feature|peak|gene)_bc_matri(x|ces)(_mex)?|raw",
                    ".*\\.(h5ad|h5mu|h5|loom)",
                    ".*fragments\\.tsv")
            .map(Pattern::compile)
            .toList();

    private static final int DEEPEST = 5;
    private static final Pattern UNFILTERED = Pattern.compile("^raw$|raw(?=_(feature|peak|gene)_bc_matri)");
    private static final Pattern CELL_RANGER = Pattern.compile("(.*?)(filtered|raw)_(feature|peak)_bc_matrix.*");

    public static Layout of(Path path) throws IOException {
        if (!Files.exists(path)) {
            throw new NoSuchFileException(path.toString());
        }
        Layout named = find(path, 0);
        Matcher unfiltered = UNFILTERED.matcher(nameOf(path));
        if (unfiltered.find() && Files.exists(path.resolveSibling(unfiltered.replaceFirst("filtered")))) {
            Layout filtered = find(path.resolveSibling(unfiltered.replaceFirst("filtered")), 0);
            return new Layout(filtered.main, filtered.companions, Optional.of(named));
        }
        return named;
    }

    private static Layout find(Path path, int depth) throws IOException {
        if (!Files.isDirectory(path)) {
            if (!Files.isRegularFile(path)) {
                throw new BadInputException(path + ": it is neither a file nor a folder");
            }
            return new Layout(path, companionsOf(path), Optional.empty());
        }
        List<Path> entries = list(path);
        List<Path> found = Stream.concat(
                        Stream.of(Pattern.compile(".*matrix\\.mtx"), Pattern.compile(".*\\.mtx")), OUTPUTS.stream())
                .map(output -> entries.stream()
                        .filter(entry ->
                                output.matcher(TextFiles.plainName(entry)).matches())
                        .toList())
                .filter(matching -> !matching.isEmpty())
                .findFirst()
                .orElse(entries.size() == 1 && Files.isDirectory(entries.get(0)) ? entries : List.of());
        if (found.isEmpty() || depth > DEEPEST) {
            throw new BadInputException(
                    path
                            + ": the folder holds no matrix.mtx and no output of Cell Ranger or STARsolo; name the file itself");
        }
        if (found.stream().map(TextFiles::plainName).distinct().count() > 1) {
            throw new BadInputException("%s holds both %s and %s; name the one that you mean"
                    .formatted(path, nameOf(found.get(0)), nameOf(found.get(found.size() - 1))));
        }
        return find(found.get(0), depth + 1);
    }

    private static Map<Companion, Path> companionsOf(Path file) throws IOException {
        String name = nameOf(file);
        String plain = TextFiles.plainName(file);
        Map<Companion, Path> companions = new EnumMap<>(Companion.class);
        if (isMatrixMarket(file)) {
            String prefix = name.substring(0, Math.max(0, plain.lastIndexOf("matrix")));
            companions.put(Companion.BARCODES, namesFor(file, prefix, "barcodes.tsv"));
            companions.put(Companion.FEATURES, namesFor(file, prefix, "features.tsv", "genes.tsv", "peaks.bed"));
            peakAnnotation(file, prefix)
                    .or(() -> peakAnnotation(folderOf(file), prefixOf(nameOf(folderOf(file)))))
                    .ifPresent(found -> companions.put(Companion.PEAK_ANNOTATION, found));
        } else if (plain.endsWith(".h5")) {
            peakAnnotation(file, prefixOf(name)).ifPresent(found -> companions.put(Companion.PEAK_ANNOTATION, found));
        } else if (plain.contains("fragments")) {
            String prefix = name.substring(0, plain.lastIndexOf("fragments")).replaceFirst("atac_$", "");
            beside(
                            file,
                            prefix,
                            "barcodes.tsv",
                            "atac_barcodes.tsv",
                            "filtered_peak_bc_matrix/barcodes.tsv",
                            "filtered_feature_bc_matrix/barcodes.tsv",
                            "singlecell.csv",
                            "per_barcode_metrics.csv")
                    .or(() -> beside(file, "", "barcodes.tsv"))
                    .ifPresent(found -> companions.put(Companion.BARCODES, found));
            beside(file, prefix, "peaks.bed", "atac_peaks.bed", "filtered_peak_bc_matrix/peaks.bed")
                    .ifPresent(found -> companions.put(Companion.FEATURES, found));
            peakAnnotation(file, prefix).ifPresent(found -> companions.put(Companion.PEAK_ANNOTATION, found));
        }
        return companions;
    }

    /** The file with the matrix's prefix or, beside the only matrix of a folder, the only file with such a name. */
    private static Path namesFor(Path matrix, String prefix, String... names) throws IOException {
        Optional<Path> own = beside(matrix, prefix, names).or(() -> beside(matrix, "", names));
        if (own.isPresent()) {
            return own.get();
        }
        List<Path> entries = list(folderOf(matrix));
        List<Path> alike = entries.stream()
                .filter(entry -> Arrays.stream(names)
                        .anyMatch(name -> TextFiles.plainName(entry).contains(name.substring(0, name.indexOf('.')))))
                .filter(entry -> !isMatrixMarket(entry) && Files.isRegularFile(entry))
                .toList();
        if (alike.size() != 1 || entries.stream().filter(Layout::isMatrixMarket).count() != 1) {
            throw new BadInputException("%s: there is no %s%s beside it; a matrix needs its barcodes and its features"
                    .formatted(matrix, prefix, String.join(" or ", names)));
        }
        return alike.get(0);
    }

    private static Optional<Path> peakAnnotation(Path sibling, String prefix) {
        return beside(sibling, prefix, "peak_annotation.tsv", "atac_peak_annotation.tsv");
    }

    private static String prefixOf(String name) {
        Matcher output = CELL_RANGER.matcher(name);
        return output.matches() ? output.group(1) : "";
    }

    private static Optional<Path> beside(Path sibling, String prefix, String... names) {
        return Arrays.stream(names)
                .flatMap(name -> Stream.of(name, name + ".gz"))
                .map(name -> sibling.resolveSibling(prefix + name))
                .filter(Files::isRegularFile)
                .findFirst();
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> listing = Files.list(folder)) {
            return listing.filter(entry -> !nameOf(entry).startsWith("."))
                    .sorted()
                    .toList();
        }
    }

    private static Path folderOf(Path file) {
        return requireNonNull(file.toAbsolutePath().normalize().getParent());
    }

    private static String nameOf(Path path) {
        return String.valueOf(path.getFileName());
    }

    public static boolean isMatrixMarket(Path file) {
        return TextFiles.plainName(file).endsWith(".mtx");
    }

    public Optional<Path> companion(Companion role) {
        return Optional.ofNullable(companions.get(role));
    }

    /** The files that are opened. */
    public List<Path> files() {
        return Stream.concat(Stream.of(main), companions.values().stream()).toList();
    }
}
