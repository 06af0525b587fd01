package org.cellbraid.solvers.impute;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.cellbraid.solvers.input.Parameter;
import org.cellbraid.solvers.intake.FeatureKind;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.pipeline.Alignment;
import org.cellbraid.solvers.place.Matches;
import org.cellbraid.solvers.place.PlacedCells;
import org.cellbraid.solvers.reduce.Basis;
import org.cellbraid.solvers.reduce.LocatedSample;
import org.cellbraid.solvers.reduce.Selection;

/**
 * Gives each cell of the other modalities the weighted mean log-normalised expression of its nearest RNA cells.
 * Unmatched cells have no counterparts, and are left out.
 *
 * @param genes columns of the RNA modality's feature space
 * @param unknown the names asked for that no RNA sample has
 */
public record Imputation(Alignment alignment, PlacedCells rna, Basis basis, int[] genes, List<String> unknown) {
    public static final Parameter IMPUTE = Parameter.text(
            "impute",
            "variable|GENE,...",
            "Writes imputed.h5ad: these genes' expression in the cells of the other modalities.");

    private static final int NEIGHBORS = 15;

    /** Empty unless it is asked for, and some modality has genes. */
    public static Optional<Imputation> of(Alignment alignment) {
        return alignment
                .settings()
                .text(IMPUTE)
                .flatMap(names -> alignment.modalities().stream()
                        .filter(cells -> cells.samples().get(0).kind() == FeatureKind.GENES)
                        .findFirst()
                        .map(rna -> of(alignment, rna, names)));
    }

    private static Imputation of(Alignment alignment, PlacedCells rna, String names) {
        Basis basis = alignment.model().modality(rna.modality()).orElseThrow().basis();
        if (names.equals("variable")) {
            return new Imputation(alignment, rna, basis, basis.chosen(), List.of());
        }
        var locator = basis.features().locator(alignment.settings().annotation());
        List<String> asked =
                Arrays.stream(names.split(",", -1)).map(String::strip).toList();
        return new Imputation(
                alignment,
                rna,
                basis,
                asked.stream()
                        .mapToInt(locator)
                        .filter(gene -> gene >= 0)
                        .distinct()
                        .toArray(),
                asked.stream().filter(name -> locator.applyAsInt(name) < 0).toList());
    }

    /** What was asked for and cannot be given. */
    public static List<String> warnings(Alignment alignment) {
        if (alignment.settings().text(IMPUTE).isEmpty()) {
            return List.of();
        }
        return of(alignment)
                .map(imputation -> imputation.unknown.stream()
                        .map(name -> "--impute: no sample has the gene '" + name + "'")
                        .toList())
                .orElse(List.of("--impute: no modality has genes"));
    }

    public List<String> names() {
        return Arrays.stream(genes).mapToObj(basis.features().names()::get).toList();
    }

    /** The cells that are given values, with their RNA counterparts, modality after modality. */
    public List<Matches> counterparts() {
        return alignment.modalities().stream()
                .filter(cells -> !cells.modality().equals(rna.modality()))
                .flatMap(cells -> Matches.between(cells, rna, NEIGHBORS).stream())
                .toList();
    }

    /** Takes weights on RNA cells to expression, and reads only the cells that have any weight. */
    public Function<SparseRows, Dense> averager() {
        List<LocatedSample> samples = LocatedSample.all(
                rna.samples(), basis.features(), alignment.settings().annotation());
        int[] slots = Indices.placesOf(genes, basis.features().size());
        return weights -> {
            int[] used = Arrays.stream(weights.indices(), 0, (int) weights.entries())
                    .sorted()
                    .distinct()
                    .toArray();
            SparseRows expression = Selection.of(samples, used)
                    .normalised(basis.normalization())
                    .mapColumns(slots, genes.length);
            return weights.mapColumns(Indices.placesOf(used, rna.size()), used.length)
                    .times(expression)
                    .toDense();
        };
    }
}
