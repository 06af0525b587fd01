package org.cellbraid.formats.store;

import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;
import java.util.stream.Stream;
import org.cellbraid.solvers.genome.Gene;
import org.cellbraid.solvers.genome.Interval;

/** Genes kept as a few texts each and made on demand, since every sample of a project may carry all of them. */
final class PackedGenes extends AbstractList<Gene> implements RandomAccess {
    private static final int TEXTS = 6;

    private final List<String> texts;

    PackedGenes(List<String> texts) {
        this.texts = texts;
    }

    static List<String> texts(List<Gene> genes) {
        return genes.stream()
                .flatMap(gene -> Stream.of(
                        gene.id(),
                        gene.symbol(),
                        gene.body().contig(),
                        Integer.toString(gene.body().start()),
                        Integer.toString(gene.body().end()),
                        gene.reverseStrand() ? "-" : ""))
                .toList();
    }

    @Override
    public Gene get(int index) {
        List<String> own = texts.subList(index * TEXTS, (index + 1) * TEXTS);
        Interval body = new Interval(own.get(2), Integer.parseInt(own.get(3)), Integer.parseInt(own.get(4)));
        return new Gene(own.get(0), own.get(1), body, !own.get(5).isEmpty());
    }

    @Override
    public int size() {
        return texts.size() / TEXTS;
    }
}
