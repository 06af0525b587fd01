package org.cellbraid.formats.settings;

import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.cellbraid.formats.blocks.Limits;
import org.cellbraid.formats.text.Lines;
import org.cellbraid.formats.text.TextBlocks;
import org.cellbraid.formats.text.TextFiles;
import org.cellbraid.formats.text.UserFiles;
import org.cellbraid.solvers.genome.Annotation;
import org.cellbraid.solvers.genome.Gene;
import org.cellbraid.solvers.genome.Interval;
import org.cellbraid.solvers.input.BadInputException;

/** Reads genes from a GTF, GFF3 or BED file. Where it has no gene lines, a gene spans all its other lines. */
public final class AnnotationReader {
    private static final Set<String> GENE_TYPES = Set.of("gene", "ncRNA_gene", "pseudogene");

    /** The genes of a block's gene lines, and of its other lines. */
    private record Found(List<Gene> genes, List<Gene> pieces) {}

    /** Once there is a gene line, the many other lines need no parsing. */
    private volatile boolean hasGeneLines;

    private AnnotationReader() {}

    public static Annotation read(Path file) {
        return UserFiles.read(file, () -> {
            Map<String, Gene> genes = new LinkedHashMap<>();
            Map<String, Gene> pieces = new LinkedHashMap<>();
            try (InputStream in = TextFiles.bytes(file)) {
                new TextBlocks(file, in, 0).parse(new AnnotationReader()::parse, found -> {
                    found.genes.forEach(gene -> genes.merge(gene.id(), gene, Gene::spanning));
                    found.pieces.forEach(gene -> pieces.merge(gene.id(), gene, Gene::spanning));
                    Limits.FEATURES.check((long) genes.size() + pieces.size());
                });
            }
            if (genes.isEmpty() && pieces.isEmpty()) {
                throw new BadInputException(file + ": the annotation holds no genes; give a GTF, GFF3 or BED file");
            }
            // Its name alone, since a rejection must not show where the service keeps its files.
            return new Annotation(
                    String.valueOf(file.getFileName()), List.copyOf((genes.isEmpty() ? pieces : genes).values()));
        });
    }

    private Found parse(Lines lines) {
        Found found = new Found(new ArrayList<>(), new ArrayList<>());
        while (lines.next()) {
            String contig = lines.field();
            if (!lines.hasField() && contig.matches("(track|browser) .*|>.*|[A-Za-z*]+")) {
                // BED's display lines, and the sequences with which a GFF3 file may end.
                continue;
            }
            String second = lines.field();
            String third = lines.field();
            if (isPosition(second) && isPosition(third)) {
                found.pieces.add(bed(lines, contig, Long.parseLong(second) + 1, Long.parseLong(third)));
            } else if (GENE_TYPES.contains(third)) {
                hasGeneLines = true;
                feature(lines, contig, true).ifPresent(found.genes::add);
            } else if (!hasGeneLines) {
                feature(lines, contig, false).ifPresent(found.pieces::add);
            }
        }
        return found;
    }

    private static boolean isPosition(String field) {
        return field.length() <= 10 && StringUtils.isNumeric(field);
    }

    private static Gene bed(Lines line, String contig, long start, long end) {
        String name = line.field();
        line.skipField();
        if (name.isEmpty()) {
            throw line.problem("a BED line of a gene has its name in the fourth field; is this a file of peaks?");
        }
        return new Gene(
                name,
                name,
                body(line, contig, Math.min(start, end), end),
                line.field().equals("-"));
    }

    private static Optional<Gene> feature(Lines line, String contig, boolean isGene) {
        if (!line.hasField()) {
            throw line.problem("a GTF or GFF3 line has nine fields, separated by tabs");
        }
        Interval body = body(line, contig, line.whole(), line.whole());
        line.skipField();
        boolean reverse = line.field().equals("-");
        line.skipField();
        String attributes = line.field();
        String id = isGene ? attribute(attributes, "gene_id", "ID") : attribute(attributes, "gene_id", "gene");
        String symbol = isGene
                ? attribute(attributes, "gene_name", "gene", "Name")
                : attribute(attributes, "gene_name", "gene");
        if (isGene && id.isEmpty() && symbol.isEmpty()) {
            throw line.problem("the ninth field of a gene's line has no gene_id and no ID");
        }
        String plainId = id.startsWith("gene:") ? id.substring("gene:".length()) : id;
        return id.isEmpty() && symbol.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        new Gene(id.isEmpty() ? symbol : plainId, symbol.isEmpty() ? plainId : symbol, body, reverse));
    }

    private static Interval body(Lines line, String contig, long start, long end) {
        if (start > end || end > Integer.MAX_VALUE) {
            throw line.problem("%d to %d is no stretch of a contig".formatted(start, end));
        }
        return Interval.of(contig, (int) start, (int) end);
    }

    /** The first of these attributes that there is, written as in GTF or as in GFF3. */
    private static String attribute(String attributes, String... keys) {
        for (String key : keys) {
            for (int at = attributes.indexOf(key); at >= 0; at = attributes.indexOf(key, at + 1)) {
                int from = at + key.length() + 1;
                if (opensAttribute(attributes, at)
                        && from < attributes.length()
                        && " =".indexOf(attributes.charAt(from - 1)) >= 0) {
                    int to = attributes.indexOf(';', from);
                    return StringUtils.strip(attributes.substring(from, to < 0 ? attributes.length() : to), " \"");
                }
            }
        }
        return "";
    }

    /** A table writer may have put the whole field in quotes. */
    private static boolean opensAttribute(String attributes, int at) {
        int before = at > 0 && attributes.charAt(at - 1) == ' ' ? at - 2 : at - 1;
        return before < 0 || attributes.charAt(before) == ';' || (before == 0 && attributes.charAt(0) == '"');
    }
}
