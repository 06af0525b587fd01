package org.cellbraid.formats.evaluation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cellbraid.formats.results.ResultFiles;
import org.cellbraid.formats.text.Tsv;
import org.cellbraid.solvers.evaluate.Scores;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EvaluationTest {
    @TempDir
    Path folder;

    @Test
    void scoresASampleWhoseNameLooksLikeAFormula() throws IOException {
        StringBuilder truth = new StringBuilder("modality,sample,cell,label,pair\n");
        try (Tsv embedding =
                new Tsv(folder.resolve(ResultFiles.EMBEDDING), List.of("modality", "sample", "cell", "dim1"))) {
            for (String modality : List.of("rna", "atac")) {
                embedding.write(
                        6,
                        (cell, out) -> out.texts(List.of(modality, "+Dox", "c" + cell))
                                .number(cell)
                                .endRow());
                for (int cell = 0; cell < 6; cell++) {
                    truth.append("%s,+Dox,c%d,NK,%d\n".formatted(modality, cell, cell));
                }
            }
        }

        assertThat(Evaluation.of(folder, Files.writeString(folder.resolve("truth.csv"), truth), Optional.empty()))
                .containsExactly(Map.entry("atac", new Scores(0.0, 1.0, 6)));
    }
}
