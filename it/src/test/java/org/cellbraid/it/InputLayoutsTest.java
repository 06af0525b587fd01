package org.cellbraid.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.assertj.core.api.SoftAssertions;
import org.cellbraid.formats.samples.Input;
import org.cellbraid.formats.samples.Inspection;
import org.cellbraid.formats.samples.SampleReader;
import org.cellbraid.formats.settings.AnnotationReader;
import org.cellbraid.formats.simulated.SimulationFiles;
import org.cellbraid.solvers.evaluate.Scores;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.pipeline.Aligner;
import org.cellbraid.solvers.simulate.Simulation;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files that Python's libraries wrote, and files that they must be able to open. */
@Tag("external")
class InputLayoutsTest {
    @TempDir
    Path work;

    private static String python(String script, Object... arguments) {
        List<String> words = new ArrayList<>(List.of(
                System.getenv().getOrDefault("CELLBRAID_PYTHON", "python3"),
                Cli.ROOT.resolve("it/src/test/python").resolve(script).toString()));
        Arrays.stream(arguments).map(String::valueOf).forEach(words::add);
        return Cli.run(new ProcessBuilder(words)).expect(0).out();
    }

    @Test
    void publicFilesHoldWhatPythonReports() {
        SoftAssertions softly = new SoftAssertions();
        JsonNode files = Tables.json(python("describe_formats.py", RealData.path("formats")));
        assertThat(files.size()).isGreaterThan(15);
        for (Map.Entry<String, JsonNode> file : files.properties()) {
            Supplier<List<Inspection.Modality>> read = () ->
                    Inspection.of(Input.parse(file.getKey()), Settings.DEFAULTS).modalities();
            JsonNode expected = file.getValue();
            if (file.getKey().endsWith("muon/test_rna_atac_fragments.tsv.gz")) {
                softly.assertThat(read.get().get(0).notes().get(0)).contains("at least 100 fragments");
            } else if (expected.isEmpty()) {
                softly.assertThatThrownBy(read::get)
                        .isInstanceOf(BadInputException.class)
                        .hasMessageContainingAll(file.getKey(), "no matrix");
            } else {
                List<Inspection.Modality> found = read.get();
                softly.assertThat(found)
                        .as(file.getKey())
                        .allMatch(modality ->
                                modality.cells() == expected.get("cells").asInt());
                softly.assertThat(found.stream()
                                .mapToInt(Inspection.Modality::features)
                                .sum())
                        .as(file.getKey())
                        .isEqualTo(expected.get("features").asInt());
                softly.assertThat(found.stream()
                                .mapToDouble(Inspection.Modality::sum)
                                .sum())
                        .as(file.getKey())
                        .isCloseTo(expected.get("sum").asDouble(), within(1e-3));
            }
        }
        softly.assertAll();
    }

    /** On the public blood cells where they are present, and otherwise on simulated ones. */
    @Test
    void everyLayoutAndSpellingScoresAsTheCleanFilesDo() throws IOException {
        Path data = RealData.isPresent() ? RealData.path("pbmc-multiome") : simulate();
        Path rna = data.resolve(RealData.isPresent() ? "rna.h5ad" : "rna-1.h5ad");
        Path atac = data.resolve(RealData.isPresent() ? "atac.h5ad" : "atac-1.h5ad");
        Path genes = RealData.isPresent()
                ? RealData.path("annotation/hg38.gtf.gz")
                : data.resolve(SimulationFiles.ANNOTATION);
        python("write_layouts.py", rna, atac, genes, work.resolve("layouts"));

        Scorer scorer = new Scorer(data.resolve("truth.tsv"), work);
        Scores clean = scorer.score(rna.toString(), atac.toString(), genes.toString());
        List<Map<String, String>> layouts = Tables.rows(work.resolve("layouts/layouts.tsv"));
        assertThat(layouts).hasSizeGreaterThan(35);
        SoftAssertions softly = new SoftAssertions();
        for (Map<String, String> layout : layouts) {
            Scores scores = scorer.score(layout.get("rna"), layout.get("atac"), layout.get("annotation"));
            String name = layout.get("name");

            softly.assertThat(scores.cells()).as(name).isEqualTo(clean.cells());
            softly.assertThat(scores.foscttm()).as(name).isLessThanOrEqualTo(clean.foscttm() + 0.004);
            softly.assertThat(scores.accuracy()).as(name).isGreaterThanOrEqualTo(clean.accuracy() - 0.02);
        }
        softly.assertThatThrownBy(() ->
                        scorer.read("rna", work.resolve("layouts/linked.h5ad").toString()))
                .hasMessageContaining("links are not followed");
        softly.assertAll();
    }

    /** Aligns each content once: most layouts read as the very same samples. */
    private static final class Scorer {
        private final Path truth;
        private final Path work;
        private final Map<String, Settings> settings = new HashMap<>(Map.of("", Settings.DEFAULTS));
        private final Map<List<String>, Scores> scores = new HashMap<>();

        Scorer(Path truth, Path work) {
            this.truth = truth;
            this.work = work;
        }

        Scores score(String rna, String atac, String annotation) throws IOException {
            List<Sample> samples = List.of(read("rna", rna), read("atac", atac));
            Settings chosen = settings.computeIfAbsent(
                    annotation, file -> Settings.DEFAULTS.with(AnnotationReader.read(Path.of(file))));
            return scores.computeIfAbsent(
                    List.of(samples.get(0).checksum(), samples.get(1).checksum(), annotation),
                    content -> Samples.score(new Aligner(chosen).align(samples), truth));
        }

        private Sample read(String modality, String path) throws IOException {
            return SampleReader.read(new Input(modality, "all", Path.of(path)), path, Map.of(), work::resolve)
                    .get(0);
        }
    }

    @Test
    void scanpyOpensTheResult() throws IOException {
        Path data = simulate();
        Path labels = Files.write(
                work.resolve("labels.tsv"),
                Files.readAllLines(data.resolve("truth.tsv")).stream()
                        .filter(line -> !line.startsWith("atac"))
                        .toList());
        Path out = work.resolve("result");
        Cli.run(
                        "align",
                        data.resolve("rna-1.h5ad"),
                        data.resolve("atac-1.h5ad"),
                        "--annotation",
                        data.resolve(SimulationFiles.ANNOTATION),
                        "--labels",
                        labels,
                        "--impute",
                        "variable",
                        "--coupling",
                        15,
                        "--out",
                        out)
                .expect(0);

        python("open_result.py", out, data.resolve("rna-1.h5ad"));

        assertThat(work.resolve("saved.h5ad")).isNotEmptyFile();
    }

    private Path simulate() throws IOException {
        SimulationFiles.write(new Simulation.Design(800, 1, 0.15, 1500, 0, 1), work.resolve("simulated"));
        return work.resolve("simulated");
    }
}
