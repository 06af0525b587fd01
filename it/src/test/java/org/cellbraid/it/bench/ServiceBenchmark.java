package org.cellbraid.it.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.cellbraid.actors.kafka.NoticeReader;
import org.cellbraid.actors.kafka.Submission;
import org.cellbraid.actors.kafka.Submitter;
import org.cellbraid.actors.store.Folders;
import org.cellbraid.formats.samples.Input;
import org.cellbraid.formats.simulated.SimulationFiles;
import org.cellbraid.it.RunningService;
import org.cellbraid.messages.kafka.Notice;

/**
 * Builds a project from the first samples of a simulation, then adds the later ATAC samples one by one. Prints seconds:
 * from the first submit to a settled epoch; the medians from a later submit to its placed event, and of the warm fits;
 * and of an export.
 */
public final class ServiceBenchmark {
    private static final String PROJECT = "bench";
    private static final Duration PATIENCE = Duration.ofMinutes(30);

    private ServiceBenchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path data = Path.of(arguments[0]);
        int first = Integer.parseInt(arguments[1]);
        int later = Integer.parseInt(arguments[2]);
        Path folder = Files.createTempDirectory(data, "service");
        try (RunningService service = new RunningService(folder);
                Submitter submitter = new Submitter(service.access());
                NoticeReader notices = new NoticeReader(service.access())) {
            long start = System.nanoTime();
            for (int number = 1; number <= first; number++) {
                submit(submitter, data, number, "rna", "atac");
            }
            service.api().awaitSettled(PROJECT, PATIENCE);
            double settling = since(start);
            double[] placing = new double[later];
            double[] realigning = new double[later];
            for (int i = 0; i < later; i++) {
                start = System.nanoTime();
                String name = submit(submitter, data, first + 1 + i, "atac");
                assertThat(notices.await(
                                Notice.Placed.class, placed -> placed.sample().equals(name), PATIENCE))
                        .isPresent();
                placing[i] = since(start);
                if (notices.await(Notice.EpochPublished.class, epoch -> true, PATIENCE)
                        .orElseThrow()
                        .settled()) {
                    throw new IllegalStateException("The fit was cold");
                }
                realigning[i] =
                        service
                                .api()
                                .project(PROJECT)
                                .currentEpoch()
                                .orElseThrow()
                                .figures()
                                .seconds()
                                .values()
                                .stream()
                                .mapToDouble(time -> time)
                                .sum();
            }
            start = System.nanoTime();
            service.export(PROJECT, folder.resolve("result")).expect(0);
            System.out.printf(
                    Locale.ROOT, "%.1f %.2f %.2f %.1f%n", settling, median(placing), median(realigning), since(start));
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

    private static double since(long start) {
        return (System.nanoTime() - start) / 1e9;
    }

    private static double median(double[] values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }
}
