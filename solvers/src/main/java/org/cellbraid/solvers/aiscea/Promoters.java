package org.cellbraid.solvers.aiscea;

import java.util.Arrays;
import org.cellbraid.solvers.genome.Annotation;
import org.cellbraid.solvers.genome.IntervalIndex;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.links.SharedFeatures;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseBuilder;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.method.Sketch;

/** What AIscEA compares: the expression of genes, and the openness of their promoters. */
final class Promoters {
    private static final int FEWEST_GENES = 10;

    private Promoters() {}

    /** The variable genes that have a peak within reach of their start site, with the sum of those peaks for each. */
    static SharedFeatures of(Sketch rna, Sketch atac, Annotation annotation, int reach) {
        IntervalIndex index = new IntervalIndex(atac.features().peaks());
        SparseBuilder peaks = new SparseBuilder(atac.features().size(), rna.informative().length, 0);
        for (int gene : rna.informative()) {
            annotation
                    .find(rna.features().names().get(gene))
                    .ifPresent(found -> index.forEachWithin(found.startSite(), reach, peak -> peaks.add(peak, 1)));
            peaks.endRow();
        }
        SparseRows all = peaks.build();
        int[] covered = Indices.where(all.rows(), gene -> all.entriesBefore(gene + 1) > all.entriesBefore(gene));
        if (covered.length < FEWEST_GENES) {
            throw new BadInputException(
                    "Only %d genes of %s have a peak of %s at their promoter: raise --promoter, or use --method auto"
                            .formatted(covered.length, rna.source(), atac.source()));
        }
        int[] genes = Indices.select(rna.informative(), covered);
        return new SharedFeatures(
                Arrays.stream(genes).mapToObj(rna.features().names()::get).toList(),
                rna.values().mapColumns(Indices.placesOf(genes, rna.features().size()), genes.length),
                atac.values().times(all.select(covered).transpose()));
    }
}
