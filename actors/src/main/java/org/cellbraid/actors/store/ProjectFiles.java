package org.cellbraid.actors.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cellbraid.formats.settings.SettingsReader;
import org.cellbraid.formats.store.Checksums;
import org.cellbraid.formats.store.DamagedFileException;
import org.cellbraid.formats.store.RecordFile;
import org.cellbraid.formats.store.SampleFile;
import org.cellbraid.messages.project.Epoch;
import org.cellbraid.messages.project.StoredSample;
import org.cellbraid.messages.project.StoredSettings;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.matrix.CellMatrix;
import org.cellbraid.solvers.parallel.Parallel;
import org.cellbraid.solvers.pipeline.Model;

/** Loads what a project has stored. The latest settings stay in memory, since parsing an annotation takes a while. */
public final class ProjectFiles {
    private static final int REMEMBERED = 4;

    private final StateFolder state;
    private final Map<StoredSettings, Settings> recent =
            Collections.synchronizedMap(new LinkedHashMap<>(REMEMBERED, 1, true) {
                @Override
                protected boolean removeEldestEntry(Map.Entry<StoredSettings, Settings> eldest) {
                    return size() > REMEMBERED;
                }
            });

    public ProjectFiles(StateFolder state) {
        this.state = state;
    }

    public ProjectFolder folder(String project) {
        return state.project(project);
    }

    public Settings settings(String project, StoredSettings stored) {
        Settings settings = recent.get(stored);
        if (settings == null) {
            stored.files().values().forEach(file -> verify(project, file));
            settings = SettingsReader.read(stored.options(), folder(project).settingFiles(stored));
            recent.put(stored, settings);
        }
        return settings;
    }

    public List<Sample> samples(String project, List<StoredSample> stored) throws IOException {
        List<Sample> samples = new ArrayList<>();
        for (StoredSample sample : stored) {
            samples.add(SampleFile.read(present(project, sample.file())));
        }
        return samples;
    }

    public Model model(String project, Epoch epoch) throws IOException {
        return RecordFile.read(present(project, epoch.file()), Model.class);
    }

    /** @throws DamagedFileException unless the setting's file is as it was stored */
    public void verify(String project, StoredSettings.StoredFile stored) {
        try {
            Path file = present(project, stored.file());
            if (!Checksums.of(file).equals(stored.checksum())) {
                throw new DamagedFileException(file, "its checksum is wrong");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** @throws DamagedFileException unless every row of the sample is as it was stored */
    public void verify(String project, StoredSample stored) throws IOException {
        CellMatrix matrix = SampleFile.read(present(project, stored.file())).matrix();
        int[] starts = matrix.blockStarts();
        Parallel.forEach(starts.length - 1, block -> matrix.read(starts[block], starts[block + 1]));
    }

    /** @throws DamagedFileException unless the model is as it was stored */
    public void verify(String project, Epoch epoch) throws IOException {
        RecordFile.read(present(project, epoch.file()), Void.class);
    }

    /** A file counts as missing only while its folder is there, so that an absent file system is no damage. */
    private Path present(String project, String name) {
        Path file = folder(project).file(name);
        if (Files.notExists(file) && Files.isDirectory(folder(project).root())) {
            throw new DamagedFileException(file, "it is missing");
        }
        return file;
    }
}
