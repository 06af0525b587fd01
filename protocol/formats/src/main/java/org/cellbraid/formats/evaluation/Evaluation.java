package org.cellbraid.formats.evaluation;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.cellbraid.formats.results.ResultFiles;
import org.cellbraid.formats.results.Summary;
import org.cellbraid.formats.settings.CellTableReader;
import org.cellbraid.formats.text.UserFiles;
import org.cellbraid.solvers.evaluate.ClusterScores;
import org.cellbraid.solvers.evaluate.Scores;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.CellId;
import org.cellbraid.solvers.input.CellTable;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.method.Status;
import org.jspecify.annotations.Nullable;

/** Scores a result folder against a table of true labels and pairs. */
public final class Evaluation {
    private Evaluation() {}

    /** All measures of one modality, which are printed side by side. */
    public record Report(
            @JsonUnwrapped Scores cells,
            @JsonUnwrapped @Nullable ClusterScores clusters) {}

    /** The scores of each modality against the reference one, which is the first in the embedding if not named. */
    public static Map<String, Scores> of(Path folder, Path truth, Optional<String> reference) {
        return against(load(folder, truth), reference, (anchor, query) -> Scores.of(anchor.known(), query.known()));
    }

    /** The same with the measures of cluster alignment, which a folder that holds only an embedding does not get. */
    public static Map<String, Report> report(Path folder, Path truth, Optional<String> reference) {
        Map<String, Cells> modalities = load(folder, truth);
        Path cells = folder.resolve(ResultFiles.CELLS);
        Path pairs = folder.resolve(ResultFiles.CLUSTERS);
        Optional<Clusters> clusters = Files.exists(cells) && Files.exists(pairs)
                ? Optional.of(new Clusters(
                        CellTableReader.readOptional(cells, "cluster"),
                        CellTableReader.read(cells, "status"),
                        UserFiles.read(pairs, () -> ResultTables.keptPairs(pairs))))
                : Optional.empty();
        return against(
                modalities,
                reference,
                (anchor, query) -> new Report(
                        Scores.of(anchor.known(), query.known()),
                        clusters.map(found -> found.score(anchor, query)).orElse(null)));
    }

    private static <T> Map<String, T> against(
            Map<String, Cells> modalities, Optional<String> reference, BiFunction<Cells, Cells, T> measure) {
        String name =
                reference.or(() -> modalities.keySet().stream().findFirst()).orElse("rna");
        Cells anchor = modalities.get(name);
        if (anchor == null) {
            throw new BadInputException(
                    "%s has no cells of the reference modality '%s'".formatted(ResultFiles.EMBEDDING, name));
        }
        Map<String, T> scores = new LinkedHashMap<>();
        modalities.forEach((modality, cells) -> {
            if (!modality.equals(name)) {
                scores.put(modality, measure.apply(anchor, cells));
            }
        });
        return scores;
    }

    private static Map<String, Cells> load(Path folder, Path truth) {
        Path file = folder.resolve(ResultFiles.EMBEDDING);
        if (Files.exists(folder.resolve(Summary.FILE)) && !Files.exists(file)) {
            throw new BadInputException(folder + " has no embedding to score: its verdict is unsupported");
        }
        CellTable labels = CellTableReader.read(truth, "label");
        CellTable pairs = CellTableReader.readOptional(truth, "pair");
        Map<String, Cells> modalities = new LinkedHashMap<>();
        UserFiles.read(file, () -> ResultTables.embedding(file)).forEach((modality, rows) -> {
            List<CellId> ids = rows.stream().map(ResultTables.Row::cell).toList();
            Scores.Known known = new Scores.Known(
                    Dense.stack(rows.stream().map(ResultTables.Row::place).toList()),
                    lookUp(labels, modality, ids),
                    lookUp(pairs, modality, ids));
            if (Stream.concat(known.labels().stream(), known.pairs().stream()).allMatch(String::isEmpty)) {
                throw new BadInputException("%s says nothing of any %s cell in %s".formatted(truth, modality, file));
            }
            modalities.put(modality, new Cells(modality, ids, known));
        });
        return modalities;
    }

    private static List<String> lookUp(CellTable table, String modality, List<CellId> ids) {
        return ids.stream().map(id -> table.lookUp(modality, id)).toList();
    }

    private record Cells(String modality, List<CellId> ids, Scores.Known known) {}

    /** What a result folder says of each cell's cluster and status, and the pairs of clusters that were kept. */
    private record Clusters(CellTable names, CellTable statuses, List<List<String>> kept) {
        ClusterScores score(Cells anchor, Cells query) {
            List<String> left = lookUp(names, anchor.modality(), anchor.ids());
            List<String> right = lookUp(names, query.modality(), query.ids());
            Set<String> present = new HashSet<>(left);
            present.addAll(right);
            Map<String, Integer> pairOf = new HashMap<>();
            for (int pair = 0; pair < kept.size(); pair++) {
                if (present.containsAll(kept.get(pair))) {
                    pairOf.put(kept.get(pair).get(0), pair);
                    pairOf.put(kept.get(pair).get(1), pair);
                }
            }
            return ClusterScores.of(clustered(anchor, left, pairOf), clustered(query, right, pairOf));
        }

        private ClusterScores.Clustered clustered(Cells cells, List<String> clusters, Map<String, Integer> pairOf) {
            return new ClusterScores.Clustered(
                    cells.known(),
                    clusters.stream()
                            .mapToInt(cluster -> pairOf.getOrDefault(cluster, -1))
                            .toArray(),
                    Collections.frequency(lookUp(statuses, cells.modality(), cells.ids()), Status.MATCHED.label()));
        }
    }
}
