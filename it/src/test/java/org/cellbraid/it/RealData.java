package org.cellbraid.it;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.cellbraid.formats.samples.Input;
import org.cellbraid.formats.samples.SampleReader;
import org.cellbraid.formats.settings.AnnotationReader;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.matrix.Indices;

/** The public data sets, which are not part of the project. A test that asks for them is skipped where they are absent. */
public final class RealData {
    private static final Path FOLDER = Path.of(Objects.requireNonNullElse(
            System.getenv("CELLBRAID_DATA"), Cli.ROOT.resolve("../shared/data").toString()));

    private RealData() {}

    public static boolean isPresent() {
        return Files.isDirectory(FOLDER);
    }

    public static Path path(String name) {
        assumeTrue(isPresent(), "the real data sets are not at " + FOLDER + "; set CELLBRAID_DATA to their folder");
        return FOLDER.resolve(name).normalize();
    }

    /** One modality of a set, in memory. */
    public static Sample sample(String modality, String file) {
        try {
            Path stored = Files.createTempFile("cellbraid-test", ".sample");
            Sample read = SampleReader.read(new Input(modality, "all", path(file)), file, Map.of(), name -> stored)
                    .get(0);
            Sample loaded = Samples.select(read, "all", Indices.all(read.cells().size()));
            Files.delete(stored);
            return loaded;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Settings withGenome(String build) {
        return Settings.DEFAULTS.with(AnnotationReader.read(path("annotation/" + build + ".gtf.gz")));
    }
}
