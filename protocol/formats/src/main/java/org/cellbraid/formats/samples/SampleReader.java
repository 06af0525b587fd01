package org.cellbraid.formats.samples;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.io.IOUtils;
import org.cellbraid.formats.blocks.WriteFailure;
import org.cellbraid.formats.contents.Contents;
import org.cellbraid.formats.contents.Features;
import org.cellbraid.formats.contents.Layout;
import org.cellbraid.formats.contents.Modalities;
import org.cellbraid.formats.contents.ReadOptions;
import org.cellbraid.formats.readers.Formats;
import org.cellbraid.formats.store.SampleWriter;
import org.cellbraid.formats.text.UserFiles;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.matrix.SparseRows;

/** Reads any supported file or folder into checked, stored samples. */
public final class SampleReader {
    private SampleReader() {}

    /**
     * Parses the input once, into one {@link SampleFile} for each modality that it is asked for.
     *
     * @param source what the input is called in results
     * @param options the settings by name, of which {@link ReadOptions} choose what is read
     * @param destination gives the file for a modality
     * @throws BadInputException if the input is at fault
     * @throws IOException if the destination, or a temporary file, cannot be written
     */
    public static List<Sample> read(
            Input input, String source, Map<String, String> options, Function<String, Path> destination)
            throws IOException {
        Layout layout = UserFiles.read(input.path(), () -> Layout.of(input.path()));
        try (Contents contents = new Contents()) {
            Formats.read(layout, new ReadOptions(options, input.modality()), contents);
            List<Features.Part> all = contents.matrices().stream()
                    .flatMap(matrix -> matrix.features().parts().stream())
                    .toList();
            List<Features.Part> wanted = wanted(all, input);
            List<String> notes = all.stream()
                    .filter(part -> input.modality().isEmpty() && !wanted.contains(part))
                    .map(part -> "its " + part.modality() + " features are left out")
                    .toList();
            List<Sample> samples = new ArrayList<>();
            for (Contents.Matrix matrix : contents.matrices()) {
                List<Features.Part> parts = matrix.features().parts().stream()
                        .filter(wanted::contains)
                        .toList();
                if (!parts.isEmpty()) {
                    matrix.checkNames();
                    samples.addAll(store(
                            new Scan(layout, matrix, parts, input.modality(), notes),
                            input.sample(),
                            source,
                            destination));
                }
            }
            return samples;
        } catch (WriteFailure e) {
            throw requireNonNull(e.getCause());
        }
    }

    /** The bytes of heap that reading the path needs, judged from headers and sizes alone. */
    public static long estimateMemory(Path path) {
        return UserFiles.read(path, () -> ReadingMemory.of(Layout.of(path)));
    }

    private static List<Features.Part> wanted(List<Features.Part> parts, Input input) {
        List<String> modalities = parts.stream().map(Features.Part::modality).toList();
        if (modalities.isEmpty() || modalities.stream().distinct().count() < modalities.size()) {
            throw new BadInputException(input.path() + ": it holds no matrix, or two of one modality: " + modalities);
        }
        List<Features.Part> wanted = parts.stream()
                .filter(part -> parts.size() == 1
                        || (input.modality().isEmpty()
                                ? !Modalities.isTag(part.modality())
                                : Modalities.canonical(input.modality()).equals(part.modality())))
                .toList();
        if (wanted.isEmpty()) {
            throw new BadInputException("%s holds %s, but no %s; name one of those, as in %s=PATH"
                    .formatted(input.path(), String.join(" and ", modalities), input.modality(), modalities.get(0)));
        }
        return wanted;
    }

    private static List<Sample> store(Scan scan, String name, String source, Function<String, Path> destination)
            throws IOException {
        List<Storing> files = new ArrayList<>();
        try {
            for (Scan.Outline outline : scan.outlines()) {
                files.add(new Storing(new SampleWriter(
                        destination.apply(outline.modality()),
                        outline.matrix().cells().size(),
                        outline.part().names().size())));
            }
            scan.run(files);
            List<Sample> samples = new ArrayList<>();
            for (int i = 0; i < files.size(); i++) {
                SampleWriter file = files.get(i).file;
                samples.add(file.finish(scan.outlines().get(i).with(name, source, file.matrix())));
            }
            return samples;
        } finally {
            IOUtils.close(files.stream().map(Storing::file).toArray(Closeable[]::new));
        }
    }

    private record Storing(SampleWriter file) implements Scan.Destination<SampleWriter.Block> {
        @Override
        public SampleWriter.Block prepare(int firstCell, SparseRows rows) {
            return SampleWriter.pack(rows);
        }

        @Override
        public void append(SampleWriter.Block block) {
            file.append(block);
        }
    }
}
