package org.cellbraid.solvers.simulate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.SharedStateDiscreteSampler;
import org.apache.commons.rng.simple.RandomSource;
import org.cellbraid.solvers.genome.Annotation;
import org.cellbraid.solvers.genome.Interval;
import org.cellbraid.solvers.input.Delivered;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseBuilder;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.parallel.Parallel;

/**
 * A tissue measured by RNA and ATAC in several samples. Each sample has its own depth and feature biases, and each ATAC
 * sample its own peak calls. The two assays see the same cells under unrelated barcodes and in another order.
 */
public final class Simulation {
    private static final int RNA_MOLECULES = 4_900;
    private static final int ATAC_MOLECULES = 12_000;
    private static final double CALLED_PEAKS = 0.9;
    private static final int BLOCK_CELLS = 256;

    /**
     * @param cells in each modality, over all samples
     * @param depth one is about 2,000 genes and 7,000 peaks a cell
     * @param genes in the genome; there are six peaks for each
     * @param privateTypes how many types each modality has that the other lacks
     */
    public record Design(int cells, int samples, double depth, int genes, int privateTypes, long seed) {
        public static final int FACILITY_GENES = 28_000;
        public static final int MOST_PRIVATE_TYPES = 3;
    }

    /** A sample with each cell's true type, and the number that it shares with its partner, or an empty text. */
    public record Simulated(Sample sample, List<String> labels, List<String> pairs) {}

    private record Cell(int number, int type, double first, double second) {}

    private final Design design;
    private final SimulatedGenome genome;
    private final Tissue tissue;

    public Simulation(Design design) {
        this.design = design;
        SplittableRandom random = new SplittableRandom(design.seed());
        genome = SimulatedGenome.draw(design.genes(), random);
        tissue = new Tissue(design.genes(), random, source(0));
    }

    public Annotation annotation() {
        return new Annotation("the simulated genome", genome.genes());
    }

    /** @param sample counted from one */
    public Simulated rna(int sample) {
        return measure(true, sample);
    }

    public Simulated atac(int sample) {
        return measure(false, sample);
    }

    private Simulated measure(boolean rna, int sample) {
        long stream = 2L * sample + (rna ? 0 : 1);
        SplittableRandom random = new SplittableRandom(source(stream).nextLong());
        List<Cell> cells = cells(rna, sample, random);

        List<String> features = new ArrayList<>();
        int[] columns = new int[rna ? genome.genes().size() : genome.peaks().size()];
        float[] capture = new float[columns.length];
        for (int feature = 0; feature < columns.length; feature++) {
            if (rna || design.samples() == 1 || random.nextDouble() < CALLED_PEAKS) {
                columns[feature] = features.size();
                capture[feature] = (float) Math.min(1, 0.75 * Math.exp(0.25 * random.nextGaussian()));
                features.add(
                        rna
                                ? genome.genes().get(feature).symbol()
                                : called(genome.peaks().get(feature), random).name());
            }
        }
        double molecules =
                design.depth() * (rna ? RNA_MOLECULES : ATAC_MOLECULES) * Math.exp(0.1 * random.nextGaussian());
        long blockSeed = random.nextLong();
        List<SparseRows> blocks = Parallel.map((cells.size() + BLOCK_CELLS - 1) / BLOCK_CELLS, block -> {
            UniformRandomProvider source = source(blockSeed + block);
            SparseBuilder counts =
                    new SparseBuilder(features.size(), BLOCK_CELLS, (int) (0.7 * BLOCK_CELLS * molecules));
            for (Cell cell : cells.subList(block * BLOCK_CELLS, Math.min(cells.size(), (block + 1) * BLOCK_CELLS))) {
                sequence(
                        rna,
                        cell,
                        molecules * Math.exp(source.nextDouble(-0.6, 0.6)),
                        columns,
                        capture,
                        source,
                        counts);
            }
            return counts.build();
        });

        List<String> labels =
                cells.stream().map(cell -> "type " + (char) ('A' + cell.type())).toList();
        String modality = rna ? "rna" : "atac";
        List<String> barcodes = IntStream.range(0, cells.size())
                .mapToObj(row -> barcode(row, rna) + "-" + sample)
                .toList();
        Sample measured = new Sample(
                modality,
                modality + "-" + sample,
                "simulated " + modality + "-" + sample,
                UUID.randomUUID().toString(),
                barcodes,
                features,
                SparseRows.stack(features.size(), blocks),
                rna ? Map.of("cell_type", labels) : Map.of(),
                Delivered.NOTHING);
        return new Simulated(
                measured,
                labels,
                cells.stream()
                        .map(cell -> isShared(cell.type()) ? Integer.toString(cell.number()) : "")
                        .toList());
    }

    private void sequence(
            boolean rna,
            Cell cell,
            double molecules,
            int[] columns,
            float[] capture,
            UniformRandomProvider source,
            SparseBuilder counts) {
        for (int state = 0; state < Tissue.STATES; state++) {
            double weight = (state % 2 == 0 ? cell.first() : 1 - cell.first())
                    * (state < 2 ? cell.second() : 1 - cell.second());
            SharedStateDiscreteSampler sampler = tissue.molecules(rna, cell.type(), state, source);
            for (int left = (int) (weight * molecules + source.nextDouble()); left > 0; left--) {
                int feature = sampler.sample();
                if (source.nextFloat() < capture[feature]) {
                    counts.accumulate(columns[feature], 1);
                }
            }
        }
        counts.endRow();
    }

    /** The sample's cells as one assay sees them. A cell of a type private to the other assay is of this one's instead. */
    private List<Cell> cells(boolean rna, int sample, SplittableRandom order) {
        int from = (int) ((long) design.cells() * (sample - 1) / design.samples());
        int to = (int) ((long) design.cells() * sample / design.samples());
        UniformRandomProvider shared = source(-sample);
        List<Cell> cells = new ArrayList<>();
        for (int number = from; number < to; number++) {
            // Earlier types are commoner: from a fifth of the cells down to a sixteenth.
            int type = (int) (Tissue.TYPES * Math.pow(shared.nextDouble(), 1.5));
            int seen = isShared(type) ? type : Tissue.TYPES - 1 - 2 * ((Tissue.TYPES - 1 - type) / 2) - (rna ? 0 : 1);
            cells.add(new Cell(number, seen, shared.nextDouble(), shared.nextDouble()));
        }
        return Arrays.stream(Indices.shuffled(cells.size(), order))
                .mapToObj(cells::get)
                .toList();
    }

    private boolean isShared(int type) {
        return type < Tissue.TYPES - 2 * design.privateTypes();
    }

    private static Interval called(Interval peak, SplittableRandom random) {
        return new Interval(
                peak.contig(), peak.start() + random.nextInt(-100, 100), peak.end() + random.nextInt(-100, 100));
    }

    /** Multiplying by an odd number scrambles the rows without making two of them equal. */
    private static String barcode(int row, boolean rna) {
        int bits = (2 * row + (rna ? 1 : 2)) * 0x9E3779B1;
        char[] bases = new char[16];
        for (int i = 0; i < bases.length; i++) {
            bases[i] = "ACGT".charAt((bits >>> (2 * i)) & 3);
        }
        return new String(bases);
    }

    private UniformRandomProvider source(long stream) {
        return RandomSource.XO_SHI_RO_256_PP.create(design.seed() * 1_000_003 + stream);
    }
}
