package org.cellbraid.messages.project;

import java.util.Map;
import java.util.TreeMap;

/** A project's settings: values by name, and files in its store by name. */
public record StoredSettings(Map<String, String> options, Map<String, StoredFile> files) {
    public static final StoredSettings NONE = new StoredSettings(Map.of(), Map.of());

    /** @param file its name in the store */
    public record StoredFile(String file, String checksum) {}

    /** These settings with others laid over them. A file with unchanged content keeps its name, so the result is equal. */
    public StoredSettings with(StoredSettings changes) {
        Map<String, String> newOptions = new TreeMap<>(options);
        Map<String, StoredFile> newFiles = new TreeMap<>(files);
        newOptions.keySet().removeAll(changes.files.keySet());
        newFiles.keySet().removeAll(changes.options.keySet());
        newOptions.putAll(changes.options);
        changes.files.forEach((name, file) ->
                newFiles.merge(name, file, (old, next) -> old.checksum.equals(next.checksum) ? old : next));
        return new StoredSettings(newOptions, newFiles);
    }
}
