package org.cellbraid.actors.ingestion;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cellbraid.actors.store.ProjectFiles;
import org.cellbraid.actors.store.ProjectFolder;
import org.cellbraid.formats.store.DamagedFileException;
import org.cellbraid.formats.store.Durable;
import org.cellbraid.messages.project.Standing;
import org.cellbraid.messages.project.StoredSample;
import org.cellbraid.messages.project.StoredSettings;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Replaces a project's damaged file when the same content is sent again. Each method says whether it replaced one. */
record Mending(ProjectFiles files, Standing project) {
    private static final Logger LOG = LoggerFactory.getLogger(Mending.class);

    boolean settings(StoredSettings sent) throws IOException {
        boolean mended = false;
        for (Map.Entry<String, StoredSettings.StoredFile> setting : sent.files().entrySet()) {
            StoredSettings.StoredFile stored = project.settings().files().get(setting.getKey());
            try {
                if (stored != null
                        && stored.checksum().equals(setting.getValue().checksum())) {
                    files.verify(project.name(), stored);
                }
            } catch (DamagedFileException e) {
                replace(requireNonNull(stored).file(), setting.getValue().file());
                mended = true;
            }
        }
        return mended;
    }

    boolean samples(List<StoredSample> sent) throws IOException {
        boolean mended = false;
        for (StoredSample sample : sent) {
            Optional<StoredSample> stored = project.namesakeOf(sample)
                    .filter(namesake -> namesake.checksum().equals(sample.checksum()));
            try {
                if (stored.isPresent()) {
                    files.verify(project.name(), stored.get());
                }
            } catch (DamagedFileException e) {
                replace(stored.orElseThrow().file(), sample.file());
                mended = true;
            }
        }
        return mended;
    }

    private void replace(String damaged, String sound) throws IOException {
        ProjectFolder folder = files.folder(project.name());
        Path copy = Files.copy(folder.file(sound), folder.newFile(".partial"));
        Durable.sync(copy);
        Durable.sync(Files.move(copy, folder.file(damaged), StandardCopyOption.ATOMIC_MOVE));
        LOG.atInfo().addKeyValue("project", project.name()).log("Mended the stored file {}", folder.file(damaged));
    }
}
