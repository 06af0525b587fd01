package org.cellbraid.solvers.links;

import java.util.List;
import org.cellbraid.solvers.genome.Gene;
import org.cellbraid.solvers.genome.Interval;
import org.cellbraid.solvers.genome.IntervalIndex;
import org.cellbraid.solvers.matrix.SparseBuilder;
import org.cellbraid.solvers.matrix.SparseRows;

/** Ties peaks to genes by distance: fully in the gene body and just upstream, and fading outside. */
public final class PeakGeneLinks {
    private static final int UPSTREAM = 2_000;
    private static final double DECAY = 10_000;
    private static final int REACH = 50_000;

    private PeakGeneLinks() {}

    /** Genes by peaks. */
    public static SparseRows weights(List<Gene> genes, List<Interval> peaks) {
        IntervalIndex index = new IntervalIndex(peaks);
        SparseBuilder links = new SparseBuilder(peaks.size(), genes.size(), peaks.size());
        for (Gene gene : genes) {
            Interval region = gene.withUpstream(UPSTREAM);
            index.forEachWithin(
                    region,
                    REACH,
                    peak -> links.add(peak, (float) Math.exp(-Math.max(0, region.gapTo(peaks.get(peak))) / DECAY)));
            links.endRow();
        }
        return links.build();
    }
}
