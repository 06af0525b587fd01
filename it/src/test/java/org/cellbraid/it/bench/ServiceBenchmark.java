package org.cellbraid.it.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.cellbraid.actors.kafka.NoticeReader;
import org.cellbraid.actors.kafka.Submission;
import org.cellbraid.actors.kafka.Submitter;
import org.cellbraid.actors.store.Folders;
import org.cellbraid.formats.samples.Input;
import org.cellbraid.formats.simulated.SimulationFiles;
import org.cellbraid.it.Cli;
import org.cellbraid.it.RunningService;
import org.cellbraid.messages.kafka.Notice;
import org.cellbraid.messages.project.Epoch;

/**
 * Builds a project from the first samples of a simulation, adds the later ATAC samples one by one, and then uses it in
 * every way. Prints each step's name and seconds, on a line of its own.
 */
public final class ServiceBenchmark {
    private static final String PROJECT = "bench";
    private static final int REPEATS = 5;
    private static final Duration PATIENCE = Duration.ofMinutes(30);

    private ServiceBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        Path data = Path.of(arguments[0]);
        int first = Integer.parseInt(arguments[1]);
        int later = Integer.parseInt(arguments[2]);
        Path folder = Files.createTempDirectory(data, "service");
        try (RunningService service = new RunningService(folder);
                Submitter submitter = new Submitter(service.access());
                NoticeReader notices = new NoticeReader(service.access())) {
            report("Kafka: all samples submitted, to a settled epoch", 1, () -> {
                for (int number = 1; number <= first; number++) {
                    submit(submitter, data, number, "rna", "atac");
                }
                return service.api().awaitSettled(PROJECT, PATIENCE);
            });
            double[] placing = new double[later];
            double[] realigning = new double[later];
            for (int i = 0; i < later; i++) {
                int number = first + 1 + i;
                placing[i] = seconds(() -> {
                    String name = submit(submitter, data, number, "atac");
                    return notices.await(
                                    Notice.Placed.class,
                                    placed -> placed.sample().equals(name),
                                    PATIENCE)
                            .orElseThrow();
                });
                assertThat(notices.await(Notice.EpochPublished.class, epoch -> true, PATIENCE)
                                .orElseThrow()
                                .settled())
                        .as("the fit was cold")
                        .isFalse();
                Epoch.Figures figures = service.api()
                        .project(PROJECT)
                        .currentEpoch()
                        .orElseThrow()
                        .figures();
                realigning[i] = figures.seconds().values().stream()
                        .mapToDouble(time -> time)
                        .sum();
            }
            report("Kafka: 5,000 more cells submitted, to their `placed` event", placing);
            report("The stages of a warm fit", realigning);
            use(service, folder, SimulationFiles.sampleFile(data, "rna", first + 1));
        } finally {
            Folders.delete(folder);
        }
    }

    private static String submit(Submitter submitter, Path data, int number, String... modalities) throws IOException {
        String name = "s" + number;
        List<Input> inputs = Arrays.stream(modalities)
                .map(modality -> new Input(modality, name, SimulationFiles.sampleFile(data, modality, number)))
                .toList();
        Map<String, Path> annotation =
                number == 1 ? Map.of("annotation", data.resolve(SimulationFiles.ANNOTATION)) : Map.of();
        submitter.submit(UUID.randomUUID().toString(), new Submission(PROJECT, name, inputs, Map.of(), annotation));
        return name;
    }

    private static void use(RunningService service, Path folder, Path sample) throws Exception {
        String project = "/api/projects/" + PROJECT;
        report("HTTP: the first view of an epoch", 1, () -> get(service, project + "/view"));
        report("HTTP: the same view again", REPEATS, () -> get(service, project + "/view"));
        report("HTTP: a project's status", REPEATS, () -> get(service, project));
        report("HTTP: `/metrics`", REPEATS, () -> get(service, "/metrics"));
        report(
                "`status`",
                REPEATS,
                () -> Cli.run("status", "--server", service.url()).expect(0));
        report(
                "`export`, after that view",
                1,
                () -> service.export(PROJECT, folder.resolve("result")).expect(0));
        report(
                "`submit --wait`, 5,000 cells",
                1,
                () -> service.submit(PROJECT, "--sample", "last", "rna=" + sample, "--wait")
                        .expect(0));
        report(
                "`retract --wait`",
                1,
                () -> Cli.run("retract", "--kafka", service.kafka(), "--project", PROJECT, "--sample", "last", "--wait")
                        .expect(0));
        report(
                "`export --settled` after that, with its cold fit",
                1,
                () -> service.export(PROJECT, folder.resolve("result"), "--settled")
                        .expect(0));
    }

    private static Object get(RunningService service, String path) throws IOException, InterruptedException {
        return assertThat(service.get(path).statusCode()).isEqualTo(200);
    }

    private static void report(String step, int repeats, Callable<?> work) throws Exception {
        double[] seconds = new double[repeats];
        for (int i = 0; i < repeats; i++) {
            seconds[i] = seconds(work);
        }
        report(step, seconds);
    }

    private static void report(String step, double[] seconds) {
        System.out.println(step + "\t" + Arrays.stream(seconds).sorted().toArray()[seconds.length / 2]);
    }

    private static double seconds(Callable<?> work) throws Exception {
        long start = System.nanoTime();
        work.call();
        return (System.nanoTime() - start) / 1e9;
    }
}
