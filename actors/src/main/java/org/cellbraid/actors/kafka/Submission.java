package org.cellbraid.actors.kafka;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.cellbraid.formats.samples.Delivery;
import org.cellbraid.formats.samples.Input;
import org.cellbraid.formats.text.UserFiles;
import org.cellbraid.messages.kafka.Chunk;
import org.cellbraid.messages.kafka.Json;
import org.cellbraid.messages.kafka.Request;
import org.cellbraid.solvers.input.BadInputException;

/** A sample, or a change of settings, as files on the sender's machine. */
public record Submission(
        String project,
        String sample,
        List<Input> inputs,
        Map<String, String> options,
        Map<String, Path> settingFiles) {
    /** Refuses what the service would reject without reading any content. */
    public void check() {
        Map<String, Path> files = files();
        request(
                        "unsent",
                        files.keySet().stream()
                                .map(name -> new Request.FileEntry(name, ""))
                                .toList())
                .check();
        for (Path file : files.values()) {
            if (file.toFile().length() > Chunk.LARGEST_FILE) {
                throw new BadInputException(
                        file + ": a file of more than " + (Chunk.LARGEST_FILE >> 30) + " GiB cannot be uploaded");
            }
            UserFiles.read(file, () -> {
                try (InputStream in = Files.newInputStream(file)) {
                    return in.read();
                }
            });
        }
    }

    /** The files to upload, by the names that they have in the request. Those of one input keep their places. */
    Map<String, Path> files() {
        Map<String, Path> files = new LinkedHashMap<>();
        for (int i = 0; i < inputs.size(); i++) {
            Delivery delivery = Delivery.of(inputs.get(i).path());
            for (Path file : delivery.files()) {
                files.put(nameOf("input" + (i + 1), delivery.root(), file), file);
            }
        }
        settingFiles.forEach((setting, file) -> files.put(nameOf(setting, file), file));
        return files;
    }

    Request request(String id, List<Request.FileEntry> entries) {
        List<Request.Source> sources = new ArrayList<>();
        for (Input input : inputs) {
            sources.add(new Request.Source(
                    input.modality(),
                    nameOf(
                            "input" + (sources.size() + 1),
                            Delivery.of(input.path()).root(),
                            input.path())));
        }
        Map<String, String> named = new TreeMap<>();
        settingFiles.forEach((setting, file) -> named.put(setting, nameOf(setting, file)));
        return new Request(
                Json.VERSION, Request.Type.SUBMIT, id, project, sample, sources, options, named, entries, true);
    }

    private static String nameOf(String setting, Path file) {
        return setting + "/" + file.getFileName();
    }

    private static String nameOf(String folder, Path root, Path file) {
        return Path.of(folder)
                .resolve(root.relativize(file.toAbsolutePath().normalize()))
                .toString();
    }
}
