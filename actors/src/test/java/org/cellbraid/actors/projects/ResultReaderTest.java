package org.cellbraid.actors.projects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.apache.pekko.actor.testkit.typed.javadsl.TestInbox;
import org.cellbraid.actors.ServiceMetrics;
import org.cellbraid.actors.store.ProjectFiles;
import org.cellbraid.actors.store.StateFolder;
import org.cellbraid.actors.workers.JobBoard;
import org.cellbraid.messages.kafka.Notice;
import org.cellbraid.messages.project.Epoch;
import org.cellbraid.messages.project.ProjectEvent;
import org.cellbraid.messages.project.ProjectState;
import org.cellbraid.messages.project.StoredSample;
import org.cellbraid.messages.project.StoredSettings;
import org.cellbraid.solvers.epochs.Change;
import org.cellbraid.solvers.input.BadInputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultReaderTest {
    @TempDir
    Path folder;

    private final List<String> damaged = new ArrayList<>();

    private final ProjectState fitted = ProjectState.empty("p")
            .after(new ProjectEvent.Accepted(
                    receipt("submit"),
                    List.of(new StoredSample("s", "rna", "file", "", 1, 0, 1, List.of(), 0)),
                    StoredSettings.NONE))
            .after(new ProjectEvent.Published(
                    new Epoch(
                            1,
                            true,
                            1,
                            "deleted.model",
                            List.of(),
                            List.of("file"),
                            StoredSettings.NONE,
                            new Epoch.Figures("aligned", "linked", Map.of("rna", 1), 5, 0, Change.NONE, Map.of(), 0)),
                    5));

    @Test
    void filesThatARetractionDeletesUnderAReaderAreNoDamage() {
        ProjectState retracted = fitted.after(new ProjectEvent.Retracted(receipt("retract")));
        assertThatThrownBy(() -> read(fitted, retracted, retracted))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("no epoch yet");
        assertThat(damaged).isEmpty();
    }

    @Test
    void aMissingFileThatTheJournalStillNamesIs() {
        assertThatThrownBy(() -> read(fitted, fitted))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("deleted.model is damaged");
        assertThat(damaged).containsExactly("p");
    }

    private void read(ProjectState... replays) throws IOException {
        StateFolder state = new StateFolder(folder);
        Files.createDirectories(state.project("p").root());
        Iterator<ProjectState> history = List.of(replays).iterator();
        Fitter fitter = new Fitter(
                new ProjectFiles(state),
                TestInbox.<JobBoard.Command>create().getRef(),
                new ServiceMetrics(new SimpleMeterRegistry()));
        new ResultReader(project -> history.next(), fitter, damaged::add).read("p", OptionalInt.empty());
    }

    private static Notice.Receipt receipt(String id) {
        return new Notice.Receipt(1, "p", id, "s", Notice.Outcome.STORED, "", 0);
    }
}
