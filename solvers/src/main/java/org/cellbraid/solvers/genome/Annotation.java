package org.cellbraid.solvers.genome;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The genes of a genome, found by symbol or identifier in any letter case, with or without an Ensembl version. */
public final class Annotation {
    public static final Annotation NONE = new Annotation("", List.of());

    private final String source;
    private final List<Gene> genes;
    private final Map<String, Gene> byName;
    private @Nullable IntervalIndex startSites;

    public Annotation(String source, List<Gene> genes) {
        this.source = source;
        this.genes = List.copyOf(genes);
        byName = new HashMap<>(4 * genes.size());
        for (Gene gene : genes) {
            byName.putIfAbsent(plain(gene.symbol()), gene);
            byName.putIfAbsent(plain(gene.id()), gene);
        }
    }

    public String source() {
        return source;
    }

    public List<Gene> genes() {
        return genes;
    }

    /** The genes' start sites, in the order of the genes. */
    public synchronized IntervalIndex startSites() {
        if (startSites == null) {
            startSites = new IntervalIndex(genes.stream().map(Gene::startSite).toList());
        }
        return startSites;
    }

    public Optional<Gene> find(String name) {
        return Optional.ofNullable(byName.get(plain(name)));
    }

    /** The gene's symbol if the annotation knows the name, and otherwise the name. */
    public String symbolOf(String name) {
        Gene gene = byName.get(plain(name));
        return gene == null ? name : gene.symbol();
    }

    /** A text that all names of one gene share. */
    public String keyOf(String name) {
        return plain(symbolOf(name));
    }

    private static String plain(String name) {
        String upper = Contigs.withoutGenome(name).toUpperCase(Locale.ROOT);
        int dot = upper.indexOf('.');
        return dot > 10 && upper.startsWith("ENS") ? upper.substring(0, dot) : upper;
    }
}
