package org.cellbraid.solvers.genome;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One spelling for a contig, whether UCSC, Ensembl, RefSeq or a reference of two species named it. */
final class Contigs {
    private static final Pattern GENOME = Pattern.compile("(?:GRC[a-z]\\d+|hg\\d+|mm\\d+)[-_.:]+(?=.*[A-Za-z]|\\d+$)");
    private static final Pattern REFSEQ = Pattern.compile("NC_0(\\d{5})(\\.\\d+)?");

    /** RefSeq numbers a species' chromosomes in a row, with X and Y last. */
    private record Species(int first, int autosomes, int mitochondrion) {}

    private static final List<Species> HUMAN_AND_MOUSE = List.of(new Species(1, 22, 12920), new Species(67, 19, 5089));

    /** The commonest spellings, so that all the genes and peaks of a chromosome share one name in memory. */
    private static final Map<String, String> USUAL = new HashMap<>();

    static {
        for (String name : "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 X Y".split(" ", -1)) {
            USUAL.put(name, name);
            USUAL.put("chr" + name, name);
        }
    }

    private Contigs() {}

    static String plain(String contig) {
        String usual = USUAL.get(contig);
        return usual != null ? usual : respell(contig);
    }

    private static String respell(String contig) {
        String name = withoutGenome(contig);
        name = name.regionMatches(true, 0, "chr", 0, 3) ? name.substring(3) : name;
        return name.equals("MT") ? "M" : name.startsWith("NC_") ? fromRefSeq(name) : name;
    }

    /** Cell Ranger puts the genome before each contig and gene of a reference with several. */
    static String withoutGenome(String name) {
        if (!name.startsWith("GRC") && !name.startsWith("hg") && !name.startsWith("mm")) {
            return name;
        }
        Matcher genome = GENOME.matcher(name);
        return genome.lookingAt() ? name.substring(genome.end()) : name;
    }

    private static String fromRefSeq(String name) {
        Matcher accession = REFSEQ.matcher(name);
        int number = accession.matches() ? Integer.parseInt(accession.group(1)) : 0;
        for (Species species : HUMAN_AND_MOUSE) {
            int place = number - species.first + 1;
            if (number == species.mitochondrion) {
                return "M";
            }
            if (place >= 1 && place <= species.autosomes + 2) {
                return place <= species.autosomes
                        ? Integer.toString(place)
                        : place == species.autosomes + 1 ? "X" : "Y";
            }
        }
        return name;
    }
}
