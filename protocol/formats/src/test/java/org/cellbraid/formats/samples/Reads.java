package org.cellbraid.formats.samples;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.Sample;
import org.junit.jupiter.api.io.TempDir;

/** Writes small inputs into a folder, and reads them. */
abstract class Reads {
    @TempDir
    Path folder;

    /** Gzipped if the name says so. */
    Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        try (OutputStream out = name.endsWith(".gz")
                ? new GZIPOutputStream(Files.newOutputStream(file))
                : Files.newOutputStream(file)) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
        return file;
    }

    /** Three genes by the cells A and B; gives the folder. */
    Path matrixFolder(String stem, String sizesAndEntries) throws IOException {
        write(stem + "barcodes.tsv", "A\nB\n");
        write(stem + "genes.tsv", "E1\tCD4\nE2\tLYZ\nE3\tNKG7\n");
        return write(stem + "matrix.mtx", "%%MatrixMarket matrix coordinate real general\n%\n" + sizesAndEntries)
                .getParent();
    }

    List<Sample> readAll(String modality, Path path, Map<String, String> options) throws IOException {
        return SampleReader.read(
                new Input(modality, "s", path),
                path.toString(),
                options,
                name -> folder.resolve("." + UUID.randomUUID()));
    }

    Sample read(Path path) throws IOException {
        return readAll("", path, Map.of()).get(0);
    }

    static float[] values(Sample sample) {
        return sample.matrix().read(0, sample.cells().size()).toDense().values();
    }

    AbstractThrowableAssert<?, ?> assertRefused(Path path, String... words) {
        return assertThatThrownBy(() -> read(path))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(path.getFileName().toString())
                .hasMessageContainingAll(words);
    }
}
