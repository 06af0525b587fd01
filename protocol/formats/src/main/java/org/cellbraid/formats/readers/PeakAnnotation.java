package org.cellbraid.formats.readers;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cellbraid.formats.text.Numerals;
import org.cellbraid.formats.text.Table;
import org.cellbraid.formats.text.UserFiles;
import org.cellbraid.solvers.genome.Gene;
import org.cellbraid.solvers.genome.Interval;

/**
 * Recovers genes from Cell Ranger's peak annotation. A promoter peak lies at a gene's start site, a distal peak at
 * distance zero lies in its body, and any other gives its distance from the start site.
 */
public final class PeakAnnotation {
    private record Tie(Interval peak, int distance, boolean promoter) {
        /** Where the start site is if it lies before the peak, and if it lies after. */
        IntStream sites() {
            return IntStream.of(peak.start() - Math.abs(distance), peak.end() + Math.abs(distance));
        }
    }

    /** Two peaks' distances lead to one start site within this many bases. */
    private static final int AGREEMENT = 2;

    private static final int MOST_COMPARED = 200;

    private PeakAnnotation() {}

    /** @param startSites the genes that came with the matrix, which are given their bodies */
    public static List<Gene> genes(Path file, List<Gene> startSites) {
        Map<String, List<Tie>> ties = UserFiles.read(file, () -> read(file));
        List<Gene> genes = new ArrayList<>();
        Set<String> known = new HashSet<>();
        for (Gene gene : startSites) {
            known.add(gene.symbol());
            genes.add(extend(gene, ties.getOrDefault(gene.symbol(), List.of())));
        }
        ties.forEach((symbol, own) -> {
            if (!known.contains(symbol)) {
                genes.add(extend(new Gene(symbol, symbol, startSite(own), false), own));
            }
        });
        return genes;
    }

    private static Map<String, List<Tie>> read(Path file) throws IOException {
        try (Table table = new Table(file, "gene", "distance")) {
            int named = table.find("peak");
            int[] position = named >= 0
                    ? new int[] {named}
                    : new int[] {table.require("chrom"), table.require("start"), table.require("end")};
            int gene = table.require("gene");
            int distance = table.require("distance");
            int type = table.require("peak_type");
            Map<String, List<Tie>> ties = new LinkedHashMap<>();
            table.forEachRow(row -> {
                Interval peak = Interval.parse(Arrays.stream(position)
                                .mapToObj(column -> Table.field(row, column))
                                .collect(Collectors.joining("_")))
                        .orElseThrow(() -> table.problem(row, "it names no peak"));
                String[] genes = Table.field(row, gene).split(";", -1);
                String[] distances = Table.field(row, distance).split(";", -1);
                String[] types = Table.field(row, type).split(";", -1);
                for (int i = 0; i < genes.length && i < distances.length && i < types.length; i++) {
                    if (!genes[i].isEmpty() && Numerals.isNumber(distances[i])) {
                        ties.computeIfAbsent(genes[i], symbol -> new ArrayList<>())
                                .add(new Tie(
                                        peak, (int) Double.parseDouble(distances[i]), types[i].equals("promoter")));
                    }
                }
            });
            return ties;
        }
    }

    /** A promoter peak or, failing that, the site that most peaks' distances agree on. */
    private static Interval startSite(List<Tie> ties) {
        Optional<Tie> atGene = ties.stream()
                .filter(Tie::promoter)
                .findFirst()
                .or(() -> ties.stream().filter(tie -> tie.distance == 0).findFirst());
        if (atGene.isPresent()) {
            return atGene.get().peak;
        }
        Tie first = ties.get(0);
        int[] sites =
                ties.stream().limit(MOST_COMPARED).flatMapToInt(Tie::sites).toArray();
        int best = sites[first.distance > 0 ? 0 : 1];
        for (int site : sites) {
            best = votes(sites, site) > votes(sites, best) ? site : best;
        }
        return new Interval(first.peak.contig(), Math.max(0, best), Math.max(0, best));
    }

    private static long votes(int[] sites, int site) {
        return Arrays.stream(sites)
                .filter(other -> Math.abs(other - site) <= AGREEMENT)
                .count();
    }

    /** The gene over all peaks in its body, on the strand that leads from its start site to them. */
    private static Gene extend(Gene gene, List<Tie> ties) {
        Interval site = gene.body();
        Interval body = ties.stream()
                .filter(tie -> tie.distance == 0 || tie.promoter)
                .map(Tie::peak)
                .reduce(site, Interval::spanning);
        return new Gene(gene.id(), gene.symbol(), body, site.start() - body.start() > body.end() - site.end());
    }
}
