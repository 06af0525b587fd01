package org.cellbraid.actors.projects;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.cellbraid.actors.Tasks;
import org.cellbraid.actors.store.ProjectFiles;
import org.cellbraid.formats.store.DamagedFileException;
import org.cellbraid.messages.project.Epoch;
import org.cellbraid.messages.project.ProjectEvent;
import org.cellbraid.messages.project.ProjectState;
import org.cellbraid.solvers.input.BadInputException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds and explains damage to a project's files. */
final class Damage {
    private static final Logger LOG = LoggerFactory.getLogger(Damage.class);

    private Damage() {}

    /** The events that discard the epochs whose models are damaged. */
    static List<ProjectEvent> ofEpochs(ProjectState state, ProjectFiles files) {
        List<ProjectEvent> discarded = new ArrayList<>();
        for (Epoch epoch : state.fits().epochs()) {
            try {
                files.verify(state.name(), epoch);
            } catch (DamagedFileException | BadInputException e) {
                discarded.add(new ProjectEvent.Discarded(epoch.number(), Tasks.describe(e)));
            } catch (IOException e) {
                LOG.atWarn()
                        .addKeyValue("project", state.name())
                        .log("An epoch could not be checked: {}", Tasks.describe(e));
            }
        }
        return discarded;
    }

    /** The failure's own words, with what the file holds and how to mend it. */
    static String explain(ProjectState state, Throwable failure) {
        String message = Tasks.describe(failure);
        Stream<String> samples = state.samples().stream()
                .filter(sample -> message.contains(sample.file()))
                .map(sample -> "It holds the %s data of sample '%s'; submit that again, or retract it"
                        .formatted(sample.modality(), sample.name()));
        Stream<String> settings = state.settings().files().entrySet().stream()
                .filter(setting -> message.contains(setting.getValue().file()))
                .map(setting -> "It holds the project's --" + setting.getKey() + "; submit that again");
        return message + ". "
                + Stream.concat(samples, settings)
                        .findFirst()
                        .orElse("It belongs to an epoch; 'cellbraid export --settled' waits for a sound one");
    }
}
