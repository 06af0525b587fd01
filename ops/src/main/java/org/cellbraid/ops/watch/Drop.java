package org.cellbraid.ops.watch;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cellbraid.actors.kafka.Submission;
import org.cellbraid.actors.store.Folders;
import org.cellbraid.formats.samples.Input;
import org.cellbraid.formats.settings.SettingsReader;
import org.cellbraid.formats.store.Checksums;
import org.cellbraid.formats.text.TextFiles;

/**
 * A complete sample in a drop folder: {@code PROJECT/SAMPLE/}, with a file named {@code READY} in it.
 *
 * @param id the same for as long as the marker is, so that sending the sample twice stores it once
 */
record Drop(String id, Path folder) {
    private static final String MARKER = "READY";
    private static final Pattern ANNOTATION = Pattern.compile(".*\\.(gtf|gff3?)");
    private static final Pattern MODALITY = Pattern.compile("(rna|atac|protein|methylation)([._-].*)?");

    /** Oldest first. */
    static List<Drop> findIn(Path root) {
        return folders(root)
                .flatMap(Drop::folders)
                .filter(folder -> Files.exists(folder.resolve(MARKER)))
                .sorted(Comparator.comparingLong(Drop::markedAt))
                .map(folder ->
                        new Drop("drop-" + Checksums.of(root.relativize(folder) + " " + markedAt(folder)), folder))
                .toList();
    }

    /** Every entry is an input, of the modality that its name starts with if any; the project's folder may hold a GTF. */
    Submission submission() {
        Path project = requireNonNull(folder.getParent());
        String sample = folder.getFileName().toString();
        List<Input> inputs = entries(folder)
                .filter(entry -> !entry.endsWith(MARKER))
                .map(entry -> {
                    Matcher named = MODALITY.matcher(TextFiles.plainName(entry));
                    return new Input(named.matches() ? named.group(1) : "", sample, entry);
                })
                .toList();
        Map<String, Path> annotation = entries(project)
                .filter(entry -> ANNOTATION.matcher(TextFiles.plainName(entry)).matches())
                .findFirst()
                .map(file -> Map.of(SettingsReader.ANNOTATION.name(), file))
                .orElse(Map.of());
        return new Submission(project.getFileName().toString(), sample, inputs, Map.of(), annotation);
    }

    private static long markedAt(Path folder) {
        return folder.resolve(MARKER).toFile().lastModified();
    }

    private static Stream<Path> folders(Path parent) {
        return entries(parent).filter(Files::isDirectory).filter(Files::isReadable);
    }

    private static Stream<Path> entries(Path folder) {
        return Folders.list(folder).stream()
                .filter(entry -> !entry.getFileName().toString().startsWith("."))
                .sorted();
    }
}
