package org.cellbraid.formats.simulated;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPOutputStream;
import org.cellbraid.formats.anndata.AnnDataWriter;
import org.cellbraid.formats.text.Tsv;
import org.cellbraid.solvers.genome.Annotation;
import org.cellbraid.solvers.genome.Gene;
import org.cellbraid.solvers.genome.Interval;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.simulate.Simulation;

/** Writes {@code rna-K.h5ad}, {@code atac-K.h5ad}, {@code genes.gtf.gz} and {@code truth.tsv}. */
public final class SimulationFiles {
    public static final String ANNOTATION = "genes.gtf.gz";
    public static final String TRUTH = "truth.tsv";

    private SimulationFiles() {}

    public static Path sampleFile(Path folder, String modality, int sample) {
        return folder.resolve(modality + "-" + sample + ".h5ad");
    }

    public static void write(Simulation.Design design, Path folder) throws IOException {
        Files.createDirectories(folder);
        Simulation simulation = new Simulation(design);
        writeGenes(simulation.annotation(), folder.resolve(ANNOTATION));
        try (Tsv truth = new Tsv(folder.resolve(TRUTH), List.of("modality", "cell", "label", "pair"))) {
            for (int number = 1; number <= design.samples(); number++) {
                write(simulation.rna(number), number, folder, truth);
                write(simulation.atac(number), number, folder, truth);
            }
        }
    }

    private static void write(Simulation.Simulated simulated, int number, Path folder, Tsv truth) throws IOException {
        Sample sample = simulated.sample();
        writeCounts(sample, sampleFile(folder, sample.modality(), number));
        truth.write(
                sample.cells().size(),
                (cell, out) -> out.texts(List.of(
                                sample.modality(),
                                sample.cells().get(cell),
                                simulated.labels().get(cell),
                                simulated.pairs().get(cell)))
                        .endRow());
    }

    /** Writes a sample of counts that is in memory. */
    public static void writeCounts(Sample sample, Path path) {
        Map<String, List<String>> columns = new TreeMap<>(sample.columns());
        columns.put("sample", Collections.nCopies(sample.cells().size(), sample.name()));
        String featureType = sample.modality().equals("rna") ? "Gene Expression" : "Peaks";
        try (AnnDataWriter file = new AnnDataWriter(path)) {
            file.frame("obs", sample.cells(), columns);
            file.frame(
                    "var",
                    sample.features(),
                    Map.of(
                            "feature_types",
                            Collections.nCopies(sample.features().size(), featureType)));
            file.counts((SparseRows) sample.matrix());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void writeGenes(Annotation annotation, Path file) throws IOException {
        try (Writer out = new BufferedWriter(
                new OutputStreamWriter(new GZIPOutputStream(Files.newOutputStream(file)), StandardCharsets.UTF_8))) {
            for (Gene gene : annotation.genes()) {
                Interval body = gene.body();
                out.write("chr" + body.contig() + "\tsimulated\tgene\t" + body.start() + "\t" + body.end() + "\t.\t"
                        + (gene.reverseStrand() ? '-' : '+') + "\t.\tgene_id \"" + gene.id() + "\"; gene_name \""
                        + gene.symbol() + "\";\n");
            }
        }
    }
}
