package org.cellbraid.ops.view;

import java.util.stream.Stream;
import org.cellbraid.solvers.method.Status;
import org.cellbraid.solvers.pipeline.Alignment;
import org.cellbraid.solvers.pipeline.Model;
import org.cellbraid.solvers.place.PlacedCells;

/** The verdict in plain words: what it is, what it rests on, and what to do about it. */
public record PlainVerdict(String headline, String explanation, String advice) {

    static PlainVerdict of(Alignment alignment) {
        Model model = alignment.model();
        String modalities = Prose.list(alignment.modalities().stream()
                .map(cells -> Prose.modality(cells.modality()))
                .toList());
        return switch (model.verdict()) {
            case ALIGNED ->
                new PlainVerdict(
                        "The " + modalities + " cells are aligned",
                        strength(model) + unmatched(alignment),
                        Stream.of("geometry", "scot").anyMatch(model.method()::contains)
                                ? "This rests on the shapes of the data, not on shared genes, so check it against what you know, such as markers or time points."
                                : "Clusters are more certain than single cells: check a cell's confidence before relying on its counterpart or its label.");
            case AMBIGUOUS ->
                new PlainVerdict(
                        "The alignment of the " + modalities + " cells is ambiguous",
                        "Different alignments fit about equally well, and the data cannot decide between them. The best is shown, but the others disagree with it on "
                                + share(alignment, Status.AMBIGUOUS) + " of the cells, which get no label. "
                                + unmatched(alignment),
                        "Do not draw conclusions from the ambiguous cells. To settle it, give what you know with --hints (time points, coarse cell types, a few co-assayed cells), or tie features together with --links or --annotation.");
            case UNSUPPORTED ->
                new PlainVerdict(
                        "The " + modalities + " cells cannot be aligned",
                        "There is no evidence that the assays saw the same populations: they agree no better than shuffled data might. Any alignment would be arbitrary, so there is no map, and no cell has a counterpart or a transferred label.",
                        "Check that the samples come from the same tissue and species, that the annotation is of the right genome build, and that the feature names are intact.");
        };
    }

    private static String strength(Model model) {
        Double ratio = model.findings().evidence().get("ratio");
        return ratio == null
                ? ""
                : "The assays agree " + Prose.number(ratio) + " times as strongly as shuffled data do. ";
    }

    private static String unmatched(Alignment alignment) {
        return count(alignment, Status.UNMATCHED) == 0
                ? "No population was found in one assay alone."
                : share(alignment, Status.UNMATCHED)
                        + " of the cells belong to populations with no counterpart, and are left unmatched.";
    }

    static String share(Alignment alignment, Status status) {
        return Prose.percent((double) count(alignment, status)
                / alignment.modalities().stream().mapToInt(PlacedCells::size).sum());
    }

    private static int count(Alignment alignment, Status status) {
        return alignment.modalities().stream()
                .mapToInt(cells -> cells.withStatus(status).length)
                .sum();
    }
}
