package org.cellbraid.formats.settings;

import java.io.BufferedReader;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cellbraid.formats.text.Reading;
import org.cellbraid.formats.text.TextFiles;
import org.cellbraid.solvers.genome.Annotation;
import org.cellbraid.solvers.genome.Gene;
import org.cellbraid.solvers.genome.Interval;
import org.cellbraid.solvers.input.BadInputException;

/** Reads genes from a GTF file. Where it has no {@code gene} lines, a gene spans all its other lines. */
public final class AnnotationReader {
    private static final int FIELDS = 9;

    private AnnotationReader() {}

    public static Annotation read(Path file) {
        return Reading.of(file, () -> {
            Map<String, Gene> genes = new LinkedHashMap<>();
            try (BufferedReader text = TextFiles.open(file)) {
                int number = 1;
                for (String line = text.readLine(); line != null; line = text.readLine(), number++) {
                    if (!line.isBlank() && !line.startsWith("#")) {
                        Gene gene = parse(line, file, number);
                        genes.merge(gene.id(), gene, AnnotationReader::span);
                    }
                }
            }
            if (genes.isEmpty()) {
                throw new BadInputException(file + ": the annotation holds no genes");
            }
            return new Annotation(file.toString(), List.copyOf(genes.values()));
        });
    }

    private static Gene parse(String line, Path file, int number) {
        String[] fields = line.split("\t", FIELDS);
        String id = fields.length < FIELDS ? "" : attribute(fields[8], "gene_id \"");
        if (id.isEmpty()) {
            throw new BadInputException(
                    "%s, line %d: a GTF line has nine fields, the last with a gene_id".formatted(file, number));
        }
        String symbol = attribute(fields[8], "gene_name \"");
        Interval body = Interval.of(fields[0], Integer.parseInt(fields[3]), Integer.parseInt(fields[4]));
        return new Gene(id, symbol.isEmpty() ? id : symbol, body, fields[6].equals("-"));
    }

    private static String attribute(String attributes, String opening) {
        int at = attributes.indexOf(opening);
        return at < 0
                ? ""
                : attributes.substring(at + opening.length(), attributes.indexOf('"', at + opening.length()));
    }

    private static Gene span(Gene first, Gene next) {
        Interval a = first.body();
        Interval b = next.body();
        return a.contig().equals(b.contig())
                ? new Gene(
                        first.id(),
                        first.symbol(),
                        new Interval(a.contig(), Math.min(a.start(), b.start()), Math.max(a.end(), b.end())),
                        first.reverseStrand())
                : first;
    }
}
