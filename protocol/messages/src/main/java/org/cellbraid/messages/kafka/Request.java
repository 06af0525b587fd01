package org.cellbraid.messages.kafka;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cellbraid.solvers.input.BadInputException;

/**
 * A record on the samples topic: a sample to add, settings to change, or a sample to retract or retry.
 *
 * @param id unique to the request; sending it again only repeats the outcome
 * @param settings values by the names of the command line's options
 * @param settingFiles the settings that are files, by name
 * @param files the checksums of the files that are named; for an upload, also what its chunks are numbered by
 * @param uploaded whether the files came before as chunks; otherwise they lie under the service's data root
 */
public record Request(
        int version,
        Type type,
        String id,
        String project,
        String sample,
        List<Source> inputs,
        Map<String, String> settings,
        Map<String, String> settingFiles,
        List<FileEntry> files,
        boolean uploaded) {

    public static final int MOST_BYTES = 1 << 20;
    public static final int MOST_FILES = 1000;

    private static final Pattern PROJECT = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,63}");
    private static final Pattern MODALITY = Pattern.compile("([a-z][a-z0-9_.-]{0,31})?");
    private static final Pattern PRINTABLE = Pattern.compile("[^\\p{Cc}\\p{Cs}]{1,200}");
    private static final Pattern TEXT = Pattern.compile("[^\\p{Cc}\\p{Cs}]{0,1000}");
    private static final int MOST_INPUTS = 32;
    private static final int LONGEST_PATH = 1000;
    private static final int LONGEST_FILE_NAME = 255;

    public enum Type {
        @JsonProperty("submit")
        SUBMIT,
        @JsonProperty("retract")
        RETRACT,
        /** Tries again the oldest request for the sample that was set aside. */
        @JsonProperty("retry")
        RETRY
    }

    /** @param modality empty to take whatever the path holds */
    public record Source(String modality, String path) {
        public Source {
            modality = Objects.requireNonNullElse(modality, "");
            path = Objects.requireNonNullElse(path, "");
        }
    }

    public record FileEntry(String path, String sha256) {
        public FileEntry {
            requireNonNull(path, "a file needs a path");
            requireNonNull(sha256, "a file needs a sha256");
        }
    }

    /** Whatever a client leaves out is empty. */
    public Request {
        type = Objects.requireNonNullElse(type, Type.SUBMIT);
        id = Objects.requireNonNullElse(id, "");
        project = Objects.requireNonNullElse(project, "");
        sample = Objects.requireNonNullElse(sample, "");
        inputs = List.copyOf(Objects.requireNonNullElse(inputs, List.of()));
        settings = Map.copyOf(Objects.requireNonNullElse(settings, Map.of()));
        settingFiles = Map.copyOf(Objects.requireNonNullElse(settingFiles, Map.of()));
        files = List.copyOf(Objects.requireNonNullElse(files, List.of()));
    }

    public static Request retraction(String project, String sample) {
        return naming(Type.RETRACT, project, sample);
    }

    public static Request retry(String project, String sample) {
        return naming(Type.RETRY, project, sample);
    }

    private static Request naming(Type type, String project, String sample) {
        return new Request(
                Json.VERSION,
                type,
                UUID.randomUUID().toString(),
                project,
                sample,
                List.of(),
                Map.of(),
                Map.of(),
                List.of(),
                false);
    }

    public Request withId(String other) {
        return new Request(version, type, other, project, sample, inputs, settings, settingFiles, files, uploaded);
    }

    public static boolean isProjectName(String name) {
        return PROJECT.matcher(name).matches();
    }

    public static boolean isId(String id) {
        return PRINTABLE.matcher(id).matches();
    }

    /** @throws BadInputException if the request is not well formed */
    public void check() {
        checkVersion(version);
        require(isId(id), "the record needs an id of 1 to 200 printable characters");
        require(
                isProjectName(project),
                "a project's name has 1 to 64 letters, digits, dots, dashes or underscores, and starts with a letter or digit");
        boolean needsSample = type == Type.RETRACT || !inputs.isEmpty() || !sample.isEmpty();
        require(
                !needsSample || PRINTABLE.matcher(sample).matches(),
                "the sample needs a name of 1 to 200 printable characters");
        require(type != Type.SUBMIT || sample.isEmpty() || !inputs.isEmpty(), "the sample has no input");
        require(
                needsSample || type == Type.RETRY || !settings.isEmpty() || !settingFiles.isEmpty(),
                "there is neither a sample nor a setting");
        for (Source input : inputs) {
            require(
                    MODALITY.matcher(input.modality()).matches(),
                    "a modality's name has up to 32 lower-case letters, digits, dots, dashes or underscores");
            require(!input.path().isEmpty(), "an input needs a path");
        }
        require(inputs.size() <= MOST_INPUTS, "a sample can have at most " + MOST_INPUTS + " inputs");
        require(files.size() <= MOST_FILES, "a record can name at most " + MOST_FILES + " files");
        settings.forEach((name, value) ->
                require(TEXT.matcher(value).matches(), "a setting's value has up to 1,000 printable characters"));
        Stream.of(
                        inputs.stream().map(Source::path),
                        files.stream().map(FileEntry::path),
                        settingFiles.values().stream())
                .flatMap(paths -> paths)
                .forEach(path -> require(
                        isPath(path),
                        "a path is printable text of up to 1,000 bytes, and each name in it has up to 255"));
    }

    public static void checkVersion(long version) {
        require(version >= 1, "the record needs a version; this service reads version " + Json.VERSION);
        require(
                version <= Json.VERSION,
                "the record has version " + version + ", but this service reads up to " + Json.VERSION
                        + ": upgrade it");
    }

    private static boolean isPath(String path) {
        return TEXT.matcher(path).matches()
                && path.getBytes(StandardCharsets.UTF_8).length <= LONGEST_PATH
                && Arrays.stream(path.split("/"))
                        .allMatch(name -> name.getBytes(StandardCharsets.UTF_8).length <= LONGEST_FILE_NAME);
    }

    private static void require(boolean holds, String message) {
        if (!holds) {
            throw new BadInputException(message);
        }
    }
}
