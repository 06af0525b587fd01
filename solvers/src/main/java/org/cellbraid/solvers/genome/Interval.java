package org.cellbraid.solvers.genome;

import java.util.Optional;
import java.util.regex.Pattern;

/** A stretch of a contig. The contig's name is in one spelling, so that {@code chr1} and {@code 1} are equal. */
public record Interval(String contig, int start, int end) implements Comparable<Interval> {
    private static final Pattern GENOME_PREFIX = Pattern.compile("^(?i)(?:GRC[a-z]\\d+|hg\\d+|mm\\d+)[-_.:]+");
    private static final int MOST_DIGITS = 10;

    public static Interval of(String contig, int start, int end) {
        String name = contig.startsWith("chr")
                ? contig
                : GENOME_PREFIX.matcher(contig).replaceFirst("");
        name = name.regionMatches(true, 0, "chr", 0, 3) ? name.substring(3) : name;
        return new Interval(name.equals("MT") ? "M" : name, start, end);
    }

    /** Reads {@code chr1:10-20}, {@code chr1-10-20} or {@code chr1_10_20}, from the right, as contigs hold any mark. */
    public static Optional<Interval> parse(String name) {
        int second = separatorBefore(name, name.length());
        int first = separatorBefore(name, second);
        if (first <= 0) {
            return Optional.empty();
        }
        long start = Long.parseLong(name, first + 1, second, 10);
        long end = Long.parseLong(name, second + 1, name.length(), 10);
        return start <= end && end <= Integer.MAX_VALUE
                ? Optional.of(of(name.substring(0, first), (int) start, (int) end))
                : Optional.empty();
    }

    /** The place of the mark before the number that ends at {@code end}, or -1. */
    private static int separatorBefore(String name, int end) {
        int at = end - 1;
        while (at >= 0 && name.charAt(at) >= '0' && name.charAt(at) <= '9') {
            at--;
        }
        int digits = end - 1 - at;
        return at >= 0 && digits > 0 && digits <= MOST_DIGITS && ":-_".indexOf(name.charAt(at)) >= 0 ? at : -1;
    }

    /** The bases between two intervals of one contig; negative where they overlap. */
    public int gapTo(Interval other) {
        return Math.max(start, other.start) - Math.min(end, other.end);
    }

    public String name() {
        return "chr" + contig + ":" + start + "-" + end;
    }

    @Override
    public int compareTo(Interval other) {
        int order = contig.compareTo(other.contig);
        return order != 0
                ? order
                : start != other.start ? Integer.compare(start, other.start) : Integer.compare(end, other.end);
    }
}
