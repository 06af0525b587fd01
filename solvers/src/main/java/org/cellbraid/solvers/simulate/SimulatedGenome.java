package org.cellbraid.solvers.simulate;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.cellbraid.solvers.genome.Gene;
import org.cellbraid.solvers.genome.Interval;

/** Genes along invented chromosomes, each with a peak at its start site and others in and around its body. */
record SimulatedGenome(List<Gene> genes, List<Interval> peaks) {
    static final int PEAKS_OF_A_GENE = 6;

    private static final int GENES_ON_A_CHROMOSOME = 1_200;
    private static final int SPACING = 150_000;
    private static final int PEAK_WIDTH = 700;

    static SimulatedGenome draw(int geneCount, SplittableRandom random) {
        List<Gene> genes = new ArrayList<>();
        List<Interval> peaks = new ArrayList<>();
        for (int number = 0; number < geneCount; number++) {
            String contig = Integer.toString(1 + number / GENES_ON_A_CHROMOSOME);
            int start = SPACING * (1 + number % GENES_ON_A_CHROMOSOME) + random.nextInt(10_000);
            Interval body = new Interval(contig, start, start + 15_000 + random.nextInt(40_000));
            Gene gene = new Gene(
                    "SIMG" + (1_000_000 + number),
                    "Sim" + (char) ('a' + number % 26) + (1 + number / 26),
                    body,
                    random.nextBoolean());
            genes.add(gene);
            int direction = gene.reverseStrand() ? -1 : 1;
            for (int offset : new int[] {0, 4_000, 11_000, -7_000, 24_000, -35_000}) {
                int centre = gene.startSite().start() + direction * offset + random.nextInt(-300, 300);
                peaks.add(new Interval(contig, centre - PEAK_WIDTH / 2, centre + PEAK_WIDTH / 2));
            }
        }
        return new SimulatedGenome(genes, peaks);
    }
}
