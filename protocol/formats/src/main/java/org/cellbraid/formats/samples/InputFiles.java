package org.cellbraid.formats.samples;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.Uncheck;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.parallel.Parallel;

/**
 * Reads the files that are to be aligned. Their matrices may be larger than memory, so they are kept in a temporary
 * folder: the samples, and an alignment of them, can be used until this is closed.
 */
public final class InputFiles implements Closeable {
    private final Path scratch;

    public InputFiles() throws IOException {
        this(FileUtils.getTempDirectory().toPath());
    }

    /** @param parent where the temporary folder is made */
    public InputFiles(Path parent) throws IOException {
        scratch = Files.createTempDirectory(parent, "cellbraid-");
    }

    /**
     * @param inputs as on the command line: {@code MODALITY[:SAMPLE]=PATH}, or a path that is read for what it holds
     * @throws BadInputException if an input is at fault
     */
    public List<Sample> read(Settings settings, String... inputs) throws IOException {
        return read(settings.options(), List.of(inputs));
    }

    /** The same from the settings' options alone, so that an annotation can be read meanwhile. */
    public List<Sample> read(Map<String, String> options, List<String> inputs) throws IOException {
        List<Input> named = Input.named(inputs.stream().map(Input::parse).toList());
        try {
            List<Sample> samples =
                    Parallel.map(named.size(), i -> Uncheck.get(() -> read(options, named.get(i)))).stream()
                            .flatMap(List::stream)
                            .toList();
            checkNamesDiffer(samples);
            return samples;
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    private List<Sample> read(Map<String, String> options, Input input) throws IOException {
        return SampleReader.read(
                input,
                input.path().toString(),
                options,
                modality -> scratch.resolve(UUID.randomUUID().toString()));
    }

    private static void checkNamesDiffer(List<Sample> samples) {
        Set<List<String>> names = new HashSet<>();
        for (Sample sample : samples) {
            if (!names.add(List.of(sample.modality(), sample.name()))) {
                throw new BadInputException(
                        "%s: there is already a %s sample named '%s'; name each with MODALITY:SAMPLE=PATH"
                                .formatted(sample.source(), sample.modality(), sample.name()));
            }
        }
    }

    @Override
    public void close() {
        FileUtils.deleteQuietly(scratch.toFile());
    }
}
