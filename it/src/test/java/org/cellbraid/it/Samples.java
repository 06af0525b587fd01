package org.cellbraid.it;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.cellbraid.formats.settings.CellTableReader;
import org.cellbraid.formats.simulated.SimulationFiles;
import org.cellbraid.solvers.evaluate.Scores;
import org.cellbraid.solvers.input.CellTable;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.pipeline.Alignment;
import org.cellbraid.solvers.place.PlacedCells;

/** Cuts samples up, saves them, and scores alignments of them. */
public final class Samples {
    private Samples() {}

    /** Some of a sample's cells, in memory and under a new name. */
    public static Sample select(Sample sample, String name, int[] rows) {
        Map<String, List<String>> columns = new TreeMap<>();
        sample.columns()
                .forEach((title, column) -> columns.put(
                        title, Arrays.stream(rows).mapToObj(column::get).toList()));
        return new Sample(
                sample.modality(),
                name,
                sample.source(),
                UUID.randomUUID().toString(),
                Arrays.stream(rows).mapToObj(sample.cells()::get).toList(),
                sample.features(),
                sample.matrix().select(rows),
                columns,
                sample.delivered());
    }

    /** The sample as consecutive parts, named 1, 2 and so on. */
    public static List<Sample> split(Sample sample, int parts) {
        int cells = sample.cells().size();
        return IntStream.range(0, parts)
                .mapToObj(part -> select(
                        sample,
                        Integer.toString(part + 1),
                        Indices.where(cells, row -> (long) row * parts / cells == part)))
                .toList();
    }

    public static Sample withFeatures(Sample sample, List<String> features, SparseRows matrix) {
        return new Sample(
                sample.modality(),
                sample.name(),
                sample.source(),
                UUID.randomUUID().toString(),
                sample.cells(),
                features,
                matrix,
                sample.columns(),
                sample.delivered());
    }

    /** Saves a sample of counts as {@code MODALITY-NAME.h5ad}. */
    public static Path save(Sample sample, Path folder) {
        Path file = folder.resolve(sample.modality() + "-" + sample.name() + ".h5ad");
        SimulationFiles.writeCounts(sample, file);
        return file;
    }

    /** Cells' places with what a truth table says of them, their labels passed through a function. */
    public static Scores.Known known(PlacedCells cells, Path truth, UnaryOperator<String> label) {
        CellTable labels = CellTableReader.read(truth, "label");
        CellTable pairs = CellTableReader.readOptional(truth, "pair");
        return new Scores.Known(
                cells.embedding(),
                cells.ids().stream()
                        .map(id -> label.apply(labels.lookUp(cells.modality(), id)))
                        .toList(),
                cells.ids().stream()
                        .map(id -> pairs.lookUp(cells.modality(), id))
                        .toList());
    }

    /** The second modality against the first. */
    public static Scores score(Alignment alignment, Path truth) {
        return Scores.of(
                known(alignment.modalities().get(0), truth, label -> label),
                known(alignment.modalities().get(1), truth, label -> label));
    }

    /** The five classes by which studies of blood cells are compared; empty for a cell that is in none. */
    public static String coarse(String label) {
        String name = label.toLowerCase(Locale.ROOT);
        if (name.isEmpty() || name.equals("unknown") || name.equals("platelets")) {
            return "";
        }
        if (name.contains("mono") || name.contains("dc")) {
            return "myeloid";
        }
        return name.contains("nk")
                ? "NK"
                : name.contains("cd4") ? "CD4 T" : name.contains("cd8") || name.contains("mait") ? "CD8 T" : "B";
    }
}
