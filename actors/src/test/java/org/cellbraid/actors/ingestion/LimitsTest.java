package org.cellbraid.actors.ingestion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.cellbraid.actors.kafka.Submission;
import org.cellbraid.formats.store.Checksums;
import org.cellbraid.messages.kafka.Chunk;
import org.cellbraid.messages.kafka.Request;
import org.cellbraid.solvers.input.BadInputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The limits that are too large to reach through a broker in a test. Files are sparse, and take no room. */
class LimitsTest {
    @TempDir
    Path folder;

    @Test
    void aRecordMayHaveOneMebibyte() throws Exception {
        String record = "{\"version\": 1, \"id\": \"a\", \"project\": \"p\", \"settings\": {\"seed\": \"1\"}}";
        String largest = record + " ".repeat((1 << 20) - record.length());
        assertThat(RequestReader.read(largest.getBytes(StandardCharsets.UTF_8)).id())
                .isEqualTo("a");
        assertThatThrownBy(() -> RequestReader.read((largest + " ").getBytes(StandardCharsets.UTF_8)))
                .isInstanceOf(RequestReader.Malformed.class)
                .hasMessageContaining("larger than 1 MiB");
    }

    @Test
    void theSpoolStopsGrowingBeyondTheLargestFileAndRefusesIt() throws IOException {
        Uploads uploads = new Uploads(folder, Duration.ofDays(7));
        Request request = new Request(
                1,
                Request.Type.SUBMIT,
                "id",
                "p",
                "s",
                List.of(),
                Map.of(),
                Map.of(),
                List.of(new Request.FileEntry("rna.h5ad", "")),
                true);
        uploads.write(new Chunk("id", 0, 0), new byte[1]);
        Path spooled = resize(folder.resolve(Checksums.of("id")).resolve("0"), Chunk.LARGEST_FILE);
        assertThat(uploads.assemble(request).resolve("rna.h5ad")).hasSize(Chunk.LARGEST_FILE);

        uploads.write(new Chunk("id", 0, Chunk.LARGEST_FILE), new byte[1]);
        uploads.write(new Chunk("id", 0, Chunk.LARGEST_FILE + 1), new byte[1]);
        assertThat(spooled).hasSize(Chunk.LARGEST_FILE + 1);
        assertThatThrownBy(() -> uploads.assemble(request))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("at most 256 GiB");
    }

    @Test
    void aSenderRefusesALargerFileBeforeItUploadsAnything() throws IOException {
        Path links = resize(folder.resolve("links.tsv"), Chunk.LARGEST_FILE + 1);
        assertThatThrownBy(new Submission("p", "", List.of(), Map.of(), Map.of("links", links))::check)
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("more than 256 GiB");
    }

    private static Path resize(Path path, long bytes) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            file.setLength(bytes);
        }
        return path;
    }
}
