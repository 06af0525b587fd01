package org.cellbraid.it.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.cellbraid.actors.kafka.Submission;
import org.cellbraid.actors.store.Folders;
import org.cellbraid.actors.store.Journal;
import org.cellbraid.actors.store.StateFolder;
import org.cellbraid.formats.samples.Input;
import org.cellbraid.formats.simulated.SimulationFiles;
import org.cellbraid.it.Cli;
import org.cellbraid.it.Tables;
import org.cellbraid.messages.kafka.Request;
import org.cellbraid.ops.client.ApiClient;
import org.cellbraid.ops.server.Configuration;
import org.cellbraid.ops.server.Server;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.simulate.Simulation;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Opens a state folder as each released format left it. For a new format, this adds its folder to the resources:
 *
 * <pre>mvn verify -Dtest=StoredStateTest -Dsurefire.failIfNoSpecifiedTests=false -Dcellbraid.write-state</pre>
 */
class StoredStateTest {
    private static final Path ARCHIVES = Cli.ROOT.resolve("it/src/test/resources/states");
    private static final String PROJECT = "kept";

    /** Of each modality in a sample. */
    private static final int CELLS = 60;

    @TempDir
    Path folder;

    @BeforeAll
    static void writeIfAsked(@TempDir Path work) throws Exception {
        if (!Boolean.getBoolean("cellbraid.write-state")) {
            return;
        }
        SimulationFiles.write(new Simulation.Design(2 * CELLS, 2, 0.5, 70, 0, 0), work);
        StateFolder state = new StateFolder(work.resolve("state"));
        try (Server server = InProcess.start(
                        state.root(), Optional.empty(), Optional.empty(), "cellbraid.epochs.pause = 1h");
                Sender sender = new Sender(server.kafka())) {
            for (int number = 1; number <= 2; number++) {
                String name = "s" + number;
                sender.submit(new Submission(
                        PROJECT,
                        name,
                        List.of(
                                new Input("rna", name, SimulationFiles.sampleFile(work, "rna", number)),
                                new Input("atac", name, SimulationFiles.sampleFile(work, "atac", number))),
                        Map.of("labels", "cell_type"),
                        Map.of("annotation", work.resolve(SimulationFiles.ANNOTATION))));
            }
            sender.send(Request.retraction(PROJECT, "s2"));
            sender.send(Request.retraction(PROJECT, "unknown"));
            ApiClient api = new ApiClient(server.address());
            api.awaitSettled(PROJECT, Form.PATIENCE);
            Form.eventually().until(() -> !api.project(PROJECT).busy());
        }
        // What is made again when it is missing.
        List.of(state.broker(), state.project(PROJECT).root().resolve("arrays")).forEach(Folders::delete);
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(
                        Files.createDirectories(ARCHIVES).resolve("format-" + StateFolder.FORMAT + ".zip")));
                Stream<Path> files = Files.walk(state.root())) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                zip.putNextEntry(new ZipEntry(state.root().relativize(file).toString()));
                Files.copy(file, zip);
            }
        }
    }

    @Test
    void exportsTheStoredEpochAndFitsTheNext() throws Exception {
        for (int format = 1; format <= StateFolder.FORMAT; format++) {
            try (Server server = start(unpack(format));
                    Sender sender = new Sender(server.kafka())) {
                ApiClient api = new ApiClient(server.address());
                Path result = Files.createTempDirectory(folder, "result");
                api.download(PROJECT, OptionalInt.of(1), result);
                assertThat(Tables.rows(result.resolve("cells.tsv")))
                        .hasSize(2 * CELLS)
                        .allMatch(row -> row.get("sample").equals("s1"));
                sender.submit(new Submission(PROJECT, "", List.of(), Map.of("seed", "7"), Map.of()));
                assertThat(api.awaitSettled(PROJECT, Form.PATIENCE)).isEqualTo(2);
                assertThat(api.project(PROJECT).rejections()).hasSize(1);
            }
        }
    }

    @Test
    void refusesANewerFormat() throws IOException {
        Path state = unpack(StateFolder.FORMAT);
        Files.writeString(state.resolve("store.json"), "{\"format\": " + (StateFolder.FORMAT + 1) + "}");
        assertThatThrownBy(() -> start(state))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("upgrade");
    }

    @Test
    void refusesAFolderWhoseJournalIsGoneOrDamaged() throws IOException {
        StateFolder state = new StateFolder(unpack(StateFolder.FORMAT));
        var config = Configuration.load(Optional.empty());
        Files.write(state.journal().resolve("events.mv.db"), new byte[20_000]);
        assertThatThrownBy(() -> new Journal(state, config)).hasMessageContaining("events.mv.db cannot be used");
        Folders.delete(state.journal());
        assertThatThrownBy(() -> new Journal(state, config)).hasMessageContaining("is not the journal of");
    }

    private static Server start(Path state) throws IOException {
        return InProcess.start(state, Optional.empty(), Optional.empty(), "");
    }

    private Path unpack(int format) throws IOException {
        Path state = folder.resolve("format-" + format);
        try (ZipInputStream zip =
                new ZipInputStream(Files.newInputStream(ARCHIVES.resolve(state.getFileName() + ".zip")))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                Path file = state.resolve(entry.getName());
                Files.createDirectories(file.getParent());
                Files.copy(zip, file);
            }
        }
        return state;
    }
}
