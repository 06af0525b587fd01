package org.cellbraid.formats.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.cellbraid.solvers.input.BadInputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultFolderTest {
    @TempDir
    Path parent;

    private static void fill(Path folder, String summary) throws IOException {
        Files.writeString(Files.createDirectories(folder).resolve(Summary.FILE), summary);
        Files.writeString(folder.resolve(ResultFiles.CELLS), "");
    }

    @Test
    void anEarlierResultStaysUntilTheNewOneIsWhole() throws IOException {
        Path target = parent.resolve("result");
        String earlier = "{\"verdict\": \"aligned\", \"method\": \"auto\"}";
        fill(target, earlier);
        Files.writeString(target.resolve(ResultFiles.EMBEDDING), "");

        try (ResultFolder abandoned = new ResultFolder(target)) {
            fill(abandoned.staging(), "half");
        }
        assertThat(target.resolve(Summary.FILE)).hasContent(earlier);
        try (ResultFolder finished = new ResultFolder(target)) {
            fill(finished.staging(), "new");
            finished.publish();
        }

        assertThat(target.toFile().list()).containsExactlyInAnyOrder(Summary.FILE, ResultFiles.CELLS);
        assertThat(target.resolve(Summary.FILE)).hasContent("new");
        assertThat(parent.toFile().list()).containsExactly("result");
    }

    @Test
    void anotherProgramsFilesOfTheSameNamesAreKept() throws IOException {
        fill(parent, "{\"reads\": 12}");

        assertThatThrownBy(() -> new ResultFolder(parent).close()).isInstanceOf(BadInputException.class);
    }
}
