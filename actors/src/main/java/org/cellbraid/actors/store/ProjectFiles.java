package org.cellbraid.actors.store;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cellbraid.formats.settings.SettingsReader;
import org.cellbraid.formats.store.RecordFile;
import org.cellbraid.formats.store.SampleFile;
import org.cellbraid.messages.project.Epoch;
import org.cellbraid.messages.project.StoredSample;
import org.cellbraid.messages.project.StoredSettings;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.input.Settings;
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
            settings = SettingsReader.read(stored.options(), folder(project).settingFiles(stored));
            recent.put(stored, settings);
        }
        return settings;
    }

    public List<Sample> samples(String project, List<StoredSample> stored) throws IOException {
        List<Sample> samples = new ArrayList<>();
        for (StoredSample sample : stored) {
            samples.add(SampleFile.read(folder(project).file(sample.file())));
        }
        return samples;
    }

    public Model model(String project, Epoch epoch) throws IOException {
        return RecordFile.read(folder(project).file(epoch.file()), Model.class);
    }
}
