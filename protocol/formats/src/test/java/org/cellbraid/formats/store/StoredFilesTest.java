package org.cellbraid.formats.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.LinearMap;
import org.cellbraid.solvers.matrix.SparseRows;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoredFilesTest {
    @TempDir
    Path folder;

    /** Small counts, a large count, a fraction, a gap too wide for two bytes and an empty row. */
    private static Sample sample() {
        SparseRows matrix = new SparseRows(
                70_000, new int[] {0, 2, 4, 4, 5}, new int[] {0, 5, 1, 69_999, 3}, new float[] {1, 255, 256, 2, -0.5f});
        return Sample.of(
                "rna",
                "größe",
                List.of("a", "b", "c", "d"),
                IntStream.range(0, 70_000).mapToObj(i -> "g" + i).toList(),
                matrix);
    }

    private static Sample write(Sample sample, Path file) throws IOException {
        try (SampleWriter out =
                new SampleWriter(file, sample.cells().size(), sample.features().size())) {
            out.append(SampleWriter.pack(sample.matrix().read(0, 1)));
            out.append(SampleWriter.pack(sample.matrix().read(1, sample.cells().size())));
            return out.finish(sample);
        }
    }

    @Test
    void aSampleComesBackAsItWasWritten() throws IOException {
        Sample written = write(sample(), folder.resolve("s"));

        Sample read = SampleFile.read(folder.resolve("s"));

        assertThat(List.of(read.name(), read.checksum(), read.cells(), read.features()))
                .isEqualTo(List.of("größe", written.checksum(), sample().cells(), sample().features()));
        assertThat(read.matrix().read(0, 4)).usingRecursiveComparison().isEqualTo(sample().matrix());
        assertThat(read.matrix().select(new int[] {3, 1}).values()).containsExactly(-0.5f, 256, 2);
    }

    @Test
    void aFlippedBitIsNoticedAndTheFileIsNamed() throws IOException {
        Path file = folder.resolve("s");
        write(sample(), file);
        byte[] whole = Files.readAllBytes(file);

        for (int at : new int[] {2, whole.length / 2, whole.length - 1}) {
            byte[] damaged = whole.clone();
            damaged[at] ^= 1;
            Files.write(file, damaged);
            assertThatThrownBy(() -> SampleFile.read(file).matrix().read(0, 4))
                    .isInstanceOf(DamagedFileException.class)
                    .hasMessageContaining(file.toString());
        }
    }

    @Test
    void aRecordOfArraysComesBackAsItWasWritten() throws IOException {
        LinearMap map = new LinearMap(new float[] {1, -2}, Dense.gaussian(2, 3, 1));

        RecordFile.write(folder.resolve("map"), map);

        assertThat(RecordFile.read(folder.resolve("map"), LinearMap.class))
                .usingRecursiveComparison()
                .isEqualTo(map);
    }
}
