package org.cellbraid.formats.results;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.cellbraid.formats.settings.CellTableReader;
import org.cellbraid.formats.text.Reading;
import org.cellbraid.formats.text.Table;
import org.cellbraid.solvers.evaluate.Scores;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.CellId;
import org.cellbraid.solvers.input.CellTable;
import org.cellbraid.solvers.matrix.Dense;

/** Scores a result folder against a table of true labels and pairs. */
public final class Evaluation {
    private Evaluation() {}

    /** The scores of each modality against the reference one, which is the first in the embedding if not named. */
    public static Map<String, Scores> of(Path folder, Path truth, Optional<String> reference) {
        Path file = folder.resolve(ResultFiles.EMBEDDING);
        if (Files.exists(folder.resolve(Summary.FILE)) && !Files.exists(file)) {
            throw new BadInputException(folder + " has no embedding to score: its verdict is unsupported");
        }
        CellTable labels = CellTableReader.read(truth, "label");
        CellTable pairs = CellTableReader.readOptional(truth, "pair");
        Map<String, Scores.Known> known = new LinkedHashMap<>();
        Reading.of(file, () -> read(file))
                .forEach((modality, rows) -> known.put(
                        modality,
                        new Scores.Known(
                                Dense.stack(rows.stream().map(Row::place).toList()),
                                rows.stream()
                                        .map(row -> labels.lookUp(modality, row.cell()))
                                        .toList(),
                                rows.stream()
                                        .map(row -> pairs.lookUp(modality, row.cell()))
                                        .toList())));
        known.forEach((modality, cells) -> {
            if (Stream.concat(cells.labels().stream(), cells.pairs().stream()).allMatch(String::isEmpty)) {
                throw new BadInputException("%s says nothing of any %s cell in %s".formatted(truth, modality, file));
            }
        });
        String name = reference.or(() -> known.keySet().stream().findFirst()).orElse("rna");
        Scores.Known anchor = known.remove(name);
        if (anchor == null) {
            throw new BadInputException("%s has no cells of the reference modality '%s'".formatted(file, name));
        }
        Map<String, Scores> scores = new LinkedHashMap<>();
        known.forEach((modality, cells) -> scores.put(modality, Scores.of(anchor, cells)));
        return scores;
    }

    private record Row(CellId cell, Dense place) {}

    private static Map<String, List<Row>> read(Path file) throws IOException {
        try (Table table = new Table(file)) {
            int dimensions = table.header().size() - 3;
            Map<String, List<Row>> rows = new LinkedHashMap<>();
            table.forEachRow(row -> {
                Dense place = Dense.zeros(1, dimensions);
                for (int dimension = 0; dimension < dimensions; dimension++) {
                    place.set(0, dimension, table.number(row, 3 + dimension));
                }
                rows.computeIfAbsent(row.getField(0), modality -> new ArrayList<>())
                        .add(new Row(new CellId(row.getField(1), row.getField(2)), place));
            });
            return rows;
        }
    }
}
