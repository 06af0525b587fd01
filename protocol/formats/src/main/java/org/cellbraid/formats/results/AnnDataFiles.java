package org.cellbraid.formats.results;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cellbraid.formats.anndata.AnnDataWriter;
import org.cellbraid.solvers.impute.Imputation;
import org.cellbraid.solvers.input.CellId;
import org.cellbraid.solvers.input.Parameter;
import org.cellbraid.solvers.labels.Predictions;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.SparseBuilder;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.method.ClusterId;
import org.cellbraid.solvers.pipeline.Alignment;
import org.cellbraid.solvers.place.Matches;
import org.cellbraid.solvers.place.PlacedCells;

/** Writes {@code aligned.h5ad} and {@code imputed.h5ad}, whose cells have the same names. */
public final class AnnDataFiles {
    public static final Parameter COUPLING = Parameter.whole(
            "coupling",
            1,
            100,
            "Adds obsp[\"coupling\"] to aligned.h5ad, with this many counterparts a cell and modality.");

    private final Result result;
    private final List<PlacedCells> modalities;

    /** The columns of {@code obs}, for the kept cells of all modalities. */
    private final Map<String, List<String>> texts = new LinkedHashMap<>();

    private final List<String> names = new ArrayList<>();
    private final Map<String, Integer> firstRows = new HashMap<>();

    AnnDataFiles(Result result) {
        this.result = result;
        modalities = result.alignment().modalities();
        Stream.of("modality", "sample", "cell").forEach(title -> texts.put(title, new ArrayList<>()));
        Set<String> taken = new HashSet<>();
        for (PlacedCells cells : modalities) {
            firstRows.put(cells.modality(), names.size());
            for (CellId id : cells.ids()) {
                column("modality").add(cells.modality());
                column("sample").add(id.sample());
                column("cell").add(id.barcode());
                String name = cells.modality() + ":" + id.sample() + ":" + id.barcode();
                // Names with colons of their own can meet.
                while (!taken.add(name)) {
                    name += "+";
                }
                names.add(name);
            }
        }
    }

    private List<String> column(String title) {
        return requireNonNull(texts.get(title));
    }

    void writeAligned(Path path) throws IOException {
        Alignment alignment = result.alignment();
        Map<String, Object> obs = new LinkedHashMap<>(texts);
        obs.put("cell", column("cell").toArray(String[]::new));
        obs.put("cluster", perCell((cells, cell) -> new ClusterId(cells.modality(), cells.clusters()[cell]).label()));
        obs.put("status", perCell((cells, cell) -> cells.statuses()[cell].label()));
        obs.put("confidence", join(modalities.stream().map(PlacedCells::confidences)));
        List<String> labels = alignment.predictions().stream()
                .flatMap(some -> some.labels().stream())
                .toList();
        float[] labelConfidences = join(alignment.predictions().stream().map(Predictions::confidences));
        IntStream.range(0, labels.size())
                .filter(row -> labels.get(row).isEmpty())
                .forEach(row -> labelConfidences[row] = Float.NaN);
        obs.put("predicted_label", labels);
        obs.put("label_confidence", labelConfidences);
        obs.put(
                "reason",
                perCell((cells, cell) -> CellTables.reason(alignment.model().verdict(), cells.statuses()[cell])));
        try (AnnDataWriter file = new AnnDataWriter(path)) {
            file.frame("obs", names, obs);
            dense(
                    file,
                    "obsm/X_cellbraid",
                    modalities.stream().map(PlacedCells::embedding).toList());
            if (!result.map().isEmpty()) {
                dense(file, "obsm/X_map", result.map());
            }
            alignment
                    .settings()
                    .whole(COUPLING)
                    .map(this::coupling)
                    .filter(weights -> weights.entries() > 0)
                    .ifPresent(weights -> file.sparse("obsp/coupling", weights));
            file.note("verdict", alignment.model().verdict().label());
        }
    }

    private static void dense(AnnDataWriter file, String name, List<Dense> parts) {
        file.dense(
                name,
                parts.get(0).columns(),
                parts.stream().map(AnnDataWriter.Stretch::of).toList());
    }

    private List<String> perCell(BiFunction<PlacedCells, Integer, String> text) {
        return modalities.stream()
                .flatMap(cells -> IntStream.range(0, cells.size()).mapToObj(cell -> text.apply(cells, cell)))
                .toList();
    }

    private static float[] join(Stream<float[]> parts) {
        return Dense.stack(parts.map(part -> new Dense(part.length, 1, part)).toList())
                .values();
    }

    /** Cells by cells. A row's weights on each other modality add up to one, unless the cell is unmatched. */
    private SparseRows coupling(int counterparts) {
        SparseBuilder coupling = new SparseBuilder(names.size(), names.size(), names.size());
        for (PlacedCells from : modalities) {
            List<Matches> all = modalities.stream()
                    .filter(to -> !to.modality().equals(from.modality()))
                    .flatMap(to -> Matches.between(from, to, counterparts).stream())
                    .toList();
            for (int cell = 0; cell < from.size(); cell++) {
                for (Matches matches : all) {
                    addRow(matches, Arrays.binarySearch(matches.cells(), cell), coupling);
                }
                coupling.endRow();
            }
        }
        return coupling.build();
    }

    private void addRow(Matches matches, int row, SparseBuilder coupling) {
        SparseRows weights = matches.counterparts();
        for (int p = row < 0 ? 0 : weights.starts()[row]; row >= 0 && p < weights.starts()[row + 1]; p++) {
            coupling.add(firstRow(matches.to()) + weights.indices()[p], weights.values()[p]);
        }
    }

    private int firstRow(PlacedCells cells) {
        return requireNonNull(firstRows.get(cells.modality()));
    }

    /** Writes nothing if there is no gene or no cell to impute. */
    void writeImputed(Imputation imputation, Path path) throws IOException {
        List<Matches> counterparts = imputation.counterparts();
        List<String> genes = imputation.names();
        if (counterparts.isEmpty() || genes.isEmpty()) {
            return;
        }
        int[] rows = counterparts.stream()
                .flatMapToInt(matches -> Arrays.stream(matches.cells()).map(cell -> firstRow(matches.from()) + cell))
                .toArray();
        Map<String, List<String>> obs = new LinkedHashMap<>();
        texts.forEach((title, values) ->
                obs.put(title, Arrays.stream(rows).mapToObj(values::get).toList()));
        Function<SparseRows, Dense> averager = imputation.averager();
        try (AnnDataWriter file = new AnnDataWriter(path)) {
            file.frame("obs", Arrays.stream(rows).mapToObj(names::get).toList(), obs);
            file.frame(
                    "var",
                    genes,
                    Map.of(
                            "measured_in",
                            Collections.nCopies(genes.size(), imputation.rna().modality())));
            file.dense(
                    "X",
                    genes.size(),
                    counterparts.stream()
                            .map(matches -> new AnnDataWriter.Stretch(
                                    matches.cells().length,
                                    (from, to) -> averager.apply(
                                            matches.counterparts().read(from, to))))
                            .toList());
        }
    }
}
