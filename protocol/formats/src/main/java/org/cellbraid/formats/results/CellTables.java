package org.cellbraid.formats.results;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.cellbraid.formats.text.Tsv;
import org.cellbraid.formats.text.TsvRows;
import org.cellbraid.solvers.input.CellId;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.intake.CheckedSample;
import org.cellbraid.solvers.labels.Predictions;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.method.ClusterId;
import org.cellbraid.solvers.method.Status;
import org.cellbraid.solvers.method.Verdict;
import org.cellbraid.solvers.pipeline.Alignment;
import org.cellbraid.solvers.place.Matches;
import org.cellbraid.solvers.place.PlacedCells;

/** Writes the tables that have rows for cells: {@code embedding.tsv}, {@code cells.tsv} and {@code matches.tsv}. */
final class CellTables {
    static final List<String> CELL_COLUMNS = List.of(
            "modality",
            "sample",
            "cell",
            "cluster",
            "status",
            "confidence",
            "predicted_label",
            "label_confidence",
            "reason");

    private CellTables() {}

    static void embedding(Alignment alignment, Path file) throws IOException {
        int dimensions = alignment.modalities().get(0).embedding().columns();
        List<String> header = new ArrayList<>(CELL_COLUMNS.subList(0, 3));
        IntStream.rangeClosed(1, dimensions).forEach(dimension -> header.add("dim" + dimension));
        try (Tsv table = new Tsv(file, header)) {
            for (PlacedCells cells : alignment.modalities()) {
                List<CellId> ids = cells.ids();
                table.write(cells.size(), (cell, out) -> {
                    name(out, cells.modality(), ids.get(cell));
                    for (int dimension = 0; dimension < dimensions; dimension++) {
                        out.number(cells.embedding().get(cell, dimension));
                    }
                    out.endRow();
                });
            }
        }
    }

    static void cells(Alignment alignment, Path file) throws IOException {
        try (Tsv table = new Tsv(file, CELL_COLUMNS)) {
            for (int modality = 0; modality < alignment.modalities().size(); modality++) {
                PlacedCells cells = alignment.modalities().get(modality);
                Predictions predictions = alignment.predictions().get(modality);
                int next = 0;
                for (CheckedSample checked : cells.samples()) {
                    Sample sample = checked.sample();
                    int first = next;
                    int[] places =
                            Indices.placesOf(checked.kept(), sample.cells().size());
                    table.write(places.length, (input, out) -> {
                        name(
                                out,
                                cells.modality(),
                                new CellId(sample.name(), sample.cells().get(input)));
                        if (places[input] < 0) {
                            out.texts(List.of(
                                    "",
                                    Status.DROPPED.label(),
                                    "",
                                    "",
                                    "",
                                    checked.dropped().getOrDefault(input, "")));
                        } else {
                            outcome(out, alignment.model().verdict(), cells, predictions, first + places[input]);
                        }
                        out.endRow();
                    });
                    next += checked.kept().length;
                }
            }
        }
    }

    private static void outcome(TsvRows out, Verdict verdict, PlacedCells cells, Predictions predictions, int cell) {
        String label = predictions.labels().get(cell);
        out.text(new ClusterId(cells.modality(), cells.clusters()[cell]).label())
                .text(cells.statuses()[cell].label())
                .share(cells.confidences()[cell])
                .text(label);
        if (label.isEmpty()) {
            out.text("");
        } else {
            out.share(predictions.confidences()[cell]);
        }
        out.text(reason(verdict, cells.statuses()[cell]));
    }

    static String reason(Verdict verdict, Status status) {
        return switch (status) {
            case UNMATCHED ->
                verdict == Verdict.UNSUPPORTED
                        ? "no evidence of shared structure"
                        : "its population has no counterpart";
            case AMBIGUOUS -> "the competing alignments disagree about it";
            case MATCHED, DROPPED -> "";
        };
    }

    static void matches(Alignment alignment, Path file) throws IOException {
        try (Tsv table = new Tsv(
                file,
                List.of(
                        "modality",
                        "sample",
                        "cell",
                        "partner_modality",
                        "partner_sample",
                        "partner_cell",
                        "weight"))) {
            for (Matches matches : alignment.matches()) {
                List<CellId> from = matches.from().ids();
                List<CellId> to = matches.to().ids();
                SparseRows weights = matches.counterparts();
                table.write(matches.cells().length, (i, out) -> {
                    for (int p = weights.starts()[i]; p < weights.starts()[i + 1]; p++) {
                        name(out, matches.from().modality(), from.get(matches.cells()[i]));
                        name(out, matches.to().modality(), to.get(weights.indices()[p]));
                        out.share(weights.values()[p]).endRow();
                    }
                });
            }
        }
    }

    private static void name(TsvRows out, String modality, CellId cell) {
        out.text(modality).text(cell.sample()).text(cell.barcode());
    }
}
