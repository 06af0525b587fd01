package org.cellbraid.formats.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.cellbraid.formats.contents.ReadOptions;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.input.Settings;
import org.junit.jupiter.api.Test;

class InputFilesTest extends Reads {
    private static final String TABLE = "cell,CD4,LYZ\nA,1,2\nB,0,3\n";

    @Test
    void readsInputsInTheirOrderAndLeavesNothingBehind() throws IOException {
        Path scratch = Files.createDirectory(folder.resolve("scratch"));
        Path table = write("counts.csv", TABLE);
        try (InputFiles files = new InputFiles(scratch)) {
            List<Sample> samples = files.read(Settings.DEFAULTS, "rna:one=" + table, "protein=" + table);

            assertThat(samples).extracting(Sample::modality).containsExactly("rna", "protein");
            assertThat(samples).extracting(Sample::name).containsExactly("one", "counts.csv");
            assertThat(values(samples.get(1))).containsExactly(1, 2, 0, 3);
        }
        assertThat(scratch).isEmptyDirectory();
    }

    @Test
    void settingsChooseWhatIsRead() throws IOException {
        Settings transposed = Settings.DEFAULTS.with(ReadOptions.CELLS_IN, "columns");
        try (InputFiles files = new InputFiles(folder)) {
            assertThat(files.read(transposed, "rna=" + write("counts.csv", TABLE))
                            .get(0)
                            .cells())
                    .containsExactly("CD4", "LYZ");
        }
    }

    @Test
    void refusesTwoSamplesOfOneName() throws IOException {
        String[] inputs = {"rna:one=" + write("a.csv", TABLE), "rna:one=" + write("b.csv", TABLE)};
        try (InputFiles files = new InputFiles(folder)) {
            assertThatThrownBy(() -> files.read(Settings.DEFAULTS, inputs))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContainingAll("b.csv", "already", "'one'");
        }
    }
}
