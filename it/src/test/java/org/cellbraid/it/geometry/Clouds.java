package org.cellbraid.it.geometry;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cellbraid.solvers.evaluate.Scores;
import org.cellbraid.solvers.input.CellId;
import org.cellbraid.solvers.input.CellTable;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.matrix.Algebra;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.pipeline.Alignment;
import org.cellbraid.solvers.place.PlacedCells;

/** Tables of coordinates with a known truth: a cell's name is its label, a dash and its pair. */
final class Clouds {
    private static final int LATENT = 3;

    /** No mirror or turn takes these places to themselves. */
    private static final float[][] CENTRES = {{6, 0, 0}, {3, 6, 0}, {-6, 2, 1}, {-3, -4, 5}};

    /** Cells in a space that no assay sees directly. */
    record Tissue(Dense places, List<String> cells) {
        /** One assay's view: turned into more dimensions, with noise, and in another order. */
        Sample seenBy(String modality, int columns, long seed) {
            Dense seen = Algebra.timesTransposed(
                    places, Algebra.qr(Dense.gaussian(columns, LATENT, seed)).basis());
            seen.addInPlace(0.03f, Dense.gaussian(seen.rows(), columns, seed + 1));
            int[] order = Indices.shuffled(seen.rows(), new SplittableRandom(seed));
            return sample(modality, Arrays.stream(order).mapToObj(cells::get).toList(), seen.select(order));
        }
    }

    private Clouds() {}

    /** A bent path with a branch. Its three arms differ in length, so that it has no mirror image. */
    static Tissue lineage(int count, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Dense places = Dense.gaussian(count, LATENT, seed).scaled(0.1f);
        List<String> cells = new ArrayList<>();
        for (int cell = 0; cell < count; cell++) {
            boolean branch = cell % 8 == 0;
            double time = random.nextDouble();
            double along = branch ? 1.2 : 3.5 * time;
            double up = branch ? 0.6 * time : 0;
            float[] place = {
                (float) (3 * Math.cos(along) * Math.cos(up)),
                (float) (3 * Math.sin(along) * Math.cos(up)),
                (float) (3 * Math.sin(up))
            };
            places.addToRow(cell, 1, new Dense(1, LATENT, place), 0);
            cells.add((branch ? "branch" : "stage" + (int) along) + "-" + cell);
        }
        return new Tissue(places, cells);
    }

    /** Round populations of these sizes, of which the first two alone are each other's mirror image. */
    static Tissue types(long seed, int... sizes) {
        Dense places = Dense.gaussian(Arrays.stream(sizes).sum(), LATENT, seed).scaled(0.5f);
        List<String> cells = new ArrayList<>();
        for (int type = 0; type < sizes.length; type++) {
            for (int i = 0; i < sizes[type]; i++) {
                places.addToRow(cells.size(), 1, new Dense(1, LATENT, CENTRES[type]), 0);
                cells.add("type" + type + "-" + cells.size());
            }
        }
        return new Tissue(places, cells);
    }

    static Sample noise(String modality, int count, int columns, long seed) {
        return sample(
                modality,
                IntStream.range(0, count).mapToObj(cell -> "noise-" + cell).toList(),
                Dense.gaussian(count, columns, seed));
    }

    private static Sample sample(String modality, List<String> cells, Dense points) {
        return Sample.of(
                modality,
                "s",
                cells,
                IntStream.range(0, points.columns())
                        .mapToObj(column -> "dim" + column)
                        .toList(),
                SparseRows.of(points));
    }

    static String labelOf(String cell) {
        return cell.substring(0, cell.indexOf('-'));
    }

    /** Labels of one cell in twenty. */
    static Settings withHints(Settings settings, List<Sample> samples, BinaryOperator<String> labelOf) {
        Map<String, Map<CellId, String>> hints = new TreeMap<>();
        for (Sample sample : samples) {
            int count = sample.cells().size();
            hints.put(
                    sample.modality(),
                    Arrays.stream(Indices.draw(count, count / 20, hints.size()))
                            .mapToObj(sample.cells()::get)
                            .collect(Collectors.toMap(
                                    cell -> new CellId("", cell), cell -> labelOf.apply(sample.modality(), cell))));
        }
        return new Settings(
                settings.options(),
                settings.annotation(),
                settings.values(),
                settings.labels(),
                new CellTable(hints),
                settings.links());
    }

    /** One modality against the first. */
    static Scores score(Alignment alignment, int modality) {
        return Scores.of(
                known(alignment.modalities().get(0)),
                known(alignment.modalities().get(modality)));
    }

    private static Scores.Known known(PlacedCells cells) {
        List<String> names = cells.ids().stream().map(CellId::barcode).toList();
        return new Scores.Known(
                cells.embedding(), names.stream().map(Clouds::labelOf).toList(), names);
    }

    static Path save(Sample sample, Path folder) throws IOException {
        Dense points = ((SparseRows) sample.matrix()).toDense();
        List<String> lines = new ArrayList<>(List.of("cell\t" + String.join("\t", sample.features())));
        for (int row = 0; row < points.rows(); row++) {
            StringBuilder line = new StringBuilder(sample.cells().get(row));
            for (int column = 0; column < points.columns(); column++) {
                line.append('\t').append(points.get(row, column));
            }
            lines.add(line.toString());
        }
        return Files.write(folder.resolve(sample.modality() + ".tsv"), lines);
    }
}
