package org.cellbraid.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.cellbraid.actors.kafka.Submission;
import org.cellbraid.actors.kafka.Submitter;
import org.cellbraid.actors.store.Folders;
import org.cellbraid.actors.store.StateFolder;
import org.cellbraid.formats.samples.Input;
import org.cellbraid.formats.simulated.SimulationFiles;
import org.cellbraid.it.Cli;
import org.cellbraid.it.Measured;
import org.cellbraid.it.RunningService;
import org.cellbraid.messages.status.ProjectStatus;
import org.cellbraid.solvers.simulate.Simulation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Many samples in many projects leave nothing behind but their own data. */
@EnabledOnOs(OS.LINUX)
class SoakTest {
    private static final int PROJECTS = Form.of(2, 20);
    private static final int ROUNDS = Form.of(8, 50);
    private static final int CELLS = 20;

    private record Usage(long heap, int threads, int files, long disk, long cells) {}

    @TempDir
    Path folder;

    @Test
    void endsWithHeapThreadsAndFilesFlatAndDiskInProportion() throws Exception {
        Path data = folder.resolve("data");
        SimulationFiles.write(new Simulation.Design(CELLS * ROUNDS, ROUNDS, 0.05, 200, 0, 0), data);
        List<Usage> usage = new ArrayList<>();
        try (RunningService service = new RunningService(
                        folder,
                        "--config",
                        Form.config(folder, "cellbraid { projects.idle = 5s, epochs.pause = 3s }"));
                Submitter submitter = new Submitter(service.access())) {
            int between = Form.of(4, 10);
            for (int round = 1; round <= ROUNDS; round++) {
                String name = "s" + round;
                List<Input> inputs = List.of(
                        new Input("rna", name, SimulationFiles.sampleFile(data, "rna", round)),
                        new Input("atac", name, SimulationFiles.sampleFile(data, "atac", round)));
                for (int project = 0; project < PROJECTS; project++) {
                    submitter.submit(
                            project + name,
                            new Submission(
                                    "p" + project,
                                    name,
                                    inputs,
                                    Map.of(),
                                    round == 1
                                            ? Map.of("annotation", data.resolve(SimulationFiles.ANNOTATION))
                                            : Map.of()));
                }
                if (round % between == 0) {
                    usage.add(settle(service, round));
                    Measured.report(String.format(
                            Locale.ROOT, "after %d samples: %s", round * PROJECTS, usage.get(usage.size() - 1)));
                }
            }
        }
        Usage early = usage.get(Form.of(0, 1));
        Usage last = usage.get(usage.size() - 1);
        assertThat(last.heap()).isLessThan(early.heap() + (16 << 20));
        assertThat(last.threads()).isLessThanOrEqualTo(early.threads() + 10);
        assertThat(last.files()).isLessThanOrEqualTo(early.files() + 10);
        assertThat((double) last.disk() / last.cells())
                .isLessThanOrEqualTo(Form.of(200, 125) / 100.0 * early.disk() / early.cells());
    }

    private static Usage settle(RunningService service, int samples) throws Exception {
        for (int project = 0; project < PROJECTS; project++) {
            service.api().awaitSettled("p" + project, Form.PATIENCE);
            assertThat(service.api().project("p" + project).samples()).hasSize(2 * samples);
        }
        StateFolder state = new StateFolder(service.state);
        Form.eventually().until(() -> state.statuses().stream().noneMatch(ProjectStatus::busy));
        assertThat(Folders.list(state.uploads())).isEmpty();
        // Long enough for projects to leave memory.
        Thread.sleep(Form.of(0, 20_000));
        String pid = Long.toString(service.process().pid());
        String histogram = Cli.run(new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "jcmd").toString(), pid, "GC.class_histogram"))
                .expect(0)
                .out()
                .strip();
        String disk = Cli.run(new ProcessBuilder("du", "-sk", service.state.toString()))
                .out();
        return new Usage(
                Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1)),
                Folders.list(Path.of("/proc", pid, "task")).size(),
                Folders.list(Path.of("/proc", pid, "fd")).size(),
                1024 * Long.parseLong(disk.substring(0, disk.indexOf('\t'))),
                2L * CELLS * samples * PROJECTS);
    }
}
