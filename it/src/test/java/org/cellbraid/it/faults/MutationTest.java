package org.cellbraid.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.FileUtils;
import org.cellbraid.formats.simulated.SimulationFiles;
import org.cellbraid.formats.text.TextFiles;
import org.cellbraid.it.Measured;
import org.cellbraid.it.RunningService;
import org.cellbraid.messages.kafka.Json;
import org.cellbraid.messages.kafka.Notice;
import org.cellbraid.messages.kafka.Request;
import org.cellbraid.messages.status.ProjectStatus;
import org.cellbraid.ops.client.ApiClient;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.simulate.Simulation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever is done to a valid file or record, a service with little memory and time aligns it or says why not. */
class MutationTest {
    private static final List<String> TARGETS = List.of(
            "rna.h5ad",
            "record",
            "mtx/matrix.mtx",
            "rna.tsv",
            "record",
            "genes.gtf",
            "rna.tsv.gz",
            "mtx/features.tsv",
            "labels.tsv",
            "rna.h5ad");

    @TempDir
    Path folder;

    @Test
    void eachEndsInAResultOrAClearRefusal() throws Exception {
        Path valid = folder.resolve("root/valid");
        writeValid(valid);
        Map<String, Map<String, Integer>> endings = new TreeMap<>();
        List<String> unclear = new ArrayList<>();
        Path config = Form.config(
                folder,
                "cellbraid { epochs { pause = 0s, time-limit = 60s }, samples.time-limit = 20s, projects.idle = 2s }");
        try (RunningService service = RunningService.prepared(
                folder.resolve("state"),
                folder.resolve("serve.log"),
                command -> command.environment().put("CELLBRAID_JAVA_OPTS", "-Xmx512m"),
                "--data-root",
                valid.getParent(),
                "--config",
                config)) {
            service.start();
            try (Sender sender = new Sender(service.access())) {
                for (int number = 0; number < Form.of(30, 1000); number++) {
                    String target = TARGETS.get(number % TARGETS.size());
                    Notice.Receipt receipt = sender.send(mutate(valid, target, number));
                    String reason = receipt.outcome() == Notice.Outcome.REJECTED
                            ? receipt.reason()
                            : failureOfFit(service.api(), receipt.project());
                    endings.computeIfAbsent(
                                    reason.isEmpty()
                                            ? "result"
                                            : reason.startsWith("set aside") ? "set aside" : "refusal",
                                    ending -> new TreeMap<>())
                            .merge(target, 1, Integer::sum);
                    if (Pattern.compile("^(set aside|the fit failed): .*(Exception|Error|took longer)")
                            .matcher(reason)
                            .find()) {
                        unclear.add("mutation " + number + " of " + target + ": " + reason);
                    }
                }
            }
            Measured.report(String.format(Locale.ROOT, "mutations ended as %s", endings));
            assertThat(unclear).isEmpty();
            assertThat(endings).containsKeys("result", "refusal");
            assertThat(service.metric("cellbraid_restarts_total")).isZero();
        }
    }

    /** Returns the record, having written the mutated file that it names, if the record is not itself the target. */
    private static byte[] mutate(Path valid, String target, int number) throws IOException {
        SplittableRandom random = new SplittableRandom(Form.SEED * 1_000_000 + number);
        String own = "m" + number;
        String input = target.startsWith("mtx") ? "mtx" : target.startsWith("rna") ? target : "rna.h5ad";
        UnaryOperator<String> path = name -> (target.startsWith(name) ? own : "valid") + "/" + name;
        byte[] record = Json.write(new Request(
                1,
                Request.Type.SUBMIT,
                own,
                own,
                "s",
                List.of(new Request.Source("rna", path.apply(input)), new Request.Source("atac", "valid/atac-1.h5ad")),
                Map.of("seed", "1"),
                Map.of("annotation", path.apply("genes.gtf"), "labels", path.apply("labels.tsv")),
                List.of(),
                false));
        if (target.equals("record")) {
            return Mutations.of(record, random);
        }
        Path copy = Files.createDirectories(valid.resolveSibling(own));
        if (input.equals("mtx")) {
            FileUtils.copyDirectoryToDirectory(valid.resolve("mtx").toFile(), copy.toFile());
        }
        Files.write(copy.resolve(target), Mutations.of(Files.readAllBytes(valid.resolve(target)), random));
        return record;
    }

    private static String failureOfFit(ApiClient api, String project) {
        ProjectStatus status = Form.eventually()
                .pollInterval(Duration.ofMillis(10))
                .until(() -> api.project(project), now -> now.phase() != ProjectStatus.Phase.ALIGNING);
        return status.phase() == ProjectStatus.Phase.FAILED ? status.detail() : "";
    }

    private static void writeValid(Path valid) throws IOException {
        Simulation.Design design = new Simulation.Design(40, 1, 0.1, 300, 0, 0);
        SimulationFiles.write(design, valid);
        Files.move(valid.resolve("rna-1.h5ad"), valid.resolve("rna.h5ad"));
        try (InputStream genes = TextFiles.bytes(valid.resolve(SimulationFiles.ANNOTATION))) {
            Files.copy(genes, valid.resolve("genes.gtf"));
        }
        Files.write(
                valid.resolve("labels.tsv"),
                Files.readAllLines(valid.resolve(SimulationFiles.TRUTH)).stream()
                        .filter(line -> !line.startsWith("atac"))
                        .toList());
        Sample rna = new Simulation(design).rna(1).sample();
        SparseRows rows = (SparseRows) rna.matrix();
        List<String> table = new ArrayList<>(List.of("cell\t" + String.join("\t", rna.features())));
        List<String> market = new ArrayList<>(List.of(
                "%%MatrixMarket matrix coordinate integer general",
                rows.columns() + " " + rows.rows() + " " + rows.entries()));
        for (int row = 0; row < rows.rows(); row++) {
            List<String> counts = new ArrayList<>(Collections.nCopies(rows.columns(), "0"));
            for (int p = rows.starts()[row]; p < rows.starts()[row + 1]; p++) {
                counts.set(rows.indices()[p], Integer.toString((int) rows.values()[p]));
                market.add((rows.indices()[p] + 1) + " " + (row + 1) + " " + counts.get(rows.indices()[p]));
            }
            table.add(rna.cells().get(row) + "\t" + String.join("\t", counts));
        }
        Files.write(valid.resolve("rna.tsv"), table);
        try (OutputStream packed = new GZIPOutputStream(Files.newOutputStream(valid.resolve("rna.tsv.gz")))) {
            Files.copy(valid.resolve("rna.tsv"), packed);
        }
        Path matrix = Files.createDirectory(valid.resolve("mtx"));
        Files.write(matrix.resolve("matrix.mtx"), market);
        Files.write(matrix.resolve("barcodes.tsv"), rna.cells());
        Files.write(
                matrix.resolve("features.tsv"),
                rna.features().stream()
                        .map(name -> name + "\t" + name + "\tGene Expression")
                        .toList());
    }
}
