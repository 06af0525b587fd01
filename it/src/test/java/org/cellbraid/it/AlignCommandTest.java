package org.cellbraid.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.cellbraid.formats.results.ResultFolder;
import org.cellbraid.formats.samples.InputFiles;
import org.cellbraid.formats.settings.AnnotationReader;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.pipeline.Aligner;
import org.cellbraid.solvers.simulate.Simulation;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AlignCommandTest {
    @TempDir
    static Path data;

    @TempDir
    Path work;

    @BeforeAll
    static void simulate() {
        Cli.run("simulate", "--cells", 1200, "--samples", 2, "--depth", 0.2, "--genes", 3000, "--out", data)
                .expect(0);
    }

    private static Cli.Run align(Path out, Object... more) {
        List<String> inputs = Stream.of("rna-1", "rna-2", "atac-1", "atac-2")
                .map(name -> name.split("-", -1)[0] + "=" + data.resolve(name + ".h5ad"))
                .toList();
        return Cli.run("align", inputs, "--annotation", data.resolve("genes.gtf.gz"), "--out", out, List.of(more));
    }

    @Test
    void writesAResultThatScoresWellAndIsTheSameEachTime() throws IOException {
        Path out = work.resolve("result");
        Cli.Run run = align(out).expect(0);
        byte[] first = Files.readAllBytes(out.resolve("embedding.tsv"));

        assertThat(run.err().lines()).allMatch(line -> line.matches("\\[\\d/\\d] \\w+"));
        assertThat(Tables.rows(out.resolve("cells.tsv")))
                .hasSize(2400)
                .extracting(row -> row.get("sample"))
                .containsOnly("rna-1.h5ad", "rna-2.h5ad", "atac-1.h5ad", "atac-2.h5ad");
        assertThat(Tables.rows(out.resolve("matches.tsv")))
                .isNotEmpty()
                .allMatch(row -> !row.get("modality").equals(row.get("partner_modality")));
        assertThat(Tables.summary(out).path("verdict").asText()).isEqualTo("aligned");
        assertThat(Tables.summary(out).at("/cells/atac").asInt()).isEqualTo(1200);
        JsonNode scores = Cli.run("evaluate", out, "--truth", data.resolve("truth.tsv"))
                .expect(0)
                .json()
                .path("atac");
        assertThat(scores.path("foscttm").asDouble(1)).isLessThan(0.08);
        assertThat(scores.path("accuracy").asDouble()).isGreaterThan(0.9);

        align(out, "--no-report").expect(0);
        assertThat(out.resolve("embedding.tsv")).hasBinaryContent(first);
    }

    @Test
    void theLibraryWritesTheSameFiles() throws IOException {
        Path command = work.resolve("command");
        Path library = work.resolve("library");
        String[] inputs = {"rna=" + data.resolve("rna-1.h5ad"), "atac=" + data.resolve("atac-1.h5ad")};
        Path genes = data.resolve("genes.gtf.gz");
        Cli.run("align", List.of(inputs), "--annotation", genes, "--no-report", "--out", command)
                .expect(0);

        Settings settings = Settings.DEFAULTS.with(AnnotationReader.read(genes));
        try (InputFiles files = new InputFiles(work)) {
            ResultFolder.write(new Aligner(settings).align(files.read(settings, inputs)), library);
        }

        assertThat(library.toFile().list())
                .containsExactlyInAnyOrder(command.toFile().list());
        for (String table : List.of("embedding.tsv", "cells.tsv", "matches.tsv", "clusters.tsv")) {
            assertThat(library.resolve(table)).hasSameBinaryContentAs(command.resolve(table));
        }
    }

    @Test
    void writesNoEmbeddingWithoutEvidence() {
        Sample rna = new Simulation(new Simulation.Design(600, 1, 0.2, 3000, 0, 7))
                .rna(1)
                .sample();
        Path out = work.resolve("result");

        Cli.run(
                        "align",
                        "rna=" + Samples.save(rna, work),
                        "atac=" + data.resolve("atac-1.h5ad"),
                        "--annotation",
                        data.resolve("genes.gtf.gz"),
                        "--out",
                        out)
                .expect(3);

        assertThat(Tables.summary(out).path("verdict").asText()).isEqualTo("unsupported");
        assertThat(out.resolve("embedding.tsv")).doesNotExist();
    }

    @Test
    void namesTheFileAndTheCauseOfBadInput() throws IOException {
        byte[] whole = Files.readAllBytes(data.resolve("rna-1.h5ad"));
        Path cut = Files.write(work.resolve("cut.h5ad"), Arrays.copyOf(whole, whole.length / 2));

        Cli.Run run = Cli.run(
                        "align", "rna=" + cut, "atac=" + data.resolve("atac-1.h5ad"), "--out", work.resolve("result"))
                .expect(2);

        assertThat(run.err()).contains("cut.h5ad", "cut short").doesNotContain("\tat ");
        assertThat(work.toFile().list()).containsExactly("cut.h5ad");
    }

    @Test
    void keepsAFolderThatIsNoResult() throws IOException {
        Path notes = Files.writeString(work.resolve("notes.txt"), "mine");

        assertThat(align(work).expect(2).err()).contains("notes.txt");
        assertThat(notes).hasContent("mine");
    }

    @Test
    void refusesABadSetting() {
        assertThat(align(work, "--seed", "many").expect(2).err()).contains("--seed must be a whole number");
    }
}
