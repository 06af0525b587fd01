package org.cellbraid.solvers.genome;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.cellbraid.solvers.matrix.Indices;

/** A stretch of a contig. The contig's name is in one spelling, so that {@code chr1} and {@code 1} are equal. */
public record Interval(String contig, int start, int end) implements Comparable<Interval> {
    private static final int MOST_DIGITS = 10;
    private static final int EXAMINED = 200;

    /** No gene reaches further than this, so stretches further apart are copies at different places. */
    private static final int LONGEST_GENE = 2_500_000;

    public static Interval of(String contig, int start, int end) {
        return new Interval(Contigs.plain(contig), start, end);
    }

    /** The share of the names that are positions, judged by a few. */
    public static double shareAmong(List<String> names) {
        return Arrays.stream(Indices.draw(names.size(), EXAMINED, 0))
                .map(place -> parse(names.get(place)).isPresent() ? 1 : 0)
                .average()
                .orElse(0);
    }

    /** Reads {@code chr1:10-20}, with any of {@code :-_.} between the parts, from the right, as contigs hold those too. */
    public static Optional<Interval> parse(String name) {
        int second = separatorBefore(name, name.length());
        int first = separatorBefore(name, second);
        if (first <= 0) {
            return Optional.empty();
        }
        long start = digits(name, first + 1, second);
        long end = digits(name, second + 1, name.length());
        return start <= end && end <= Integer.MAX_VALUE
                ? Optional.of(of(name.substring(0, first), (int) start, (int) end))
                : Optional.empty();
    }

    /** These are known to be digits, and a project's samples name tens of millions of peaks. */
    private static long digits(String name, int from, int to) {
        long number = 0;
        for (int at = from; at < to; at++) {
            number = 10 * number + name.charAt(at) - '0';
        }
        return number;
    }

    /** The place of the mark before the number that ends at {@code end}, or -1. */
    private static int separatorBefore(String name, int end) {
        int at = end - 1;
        while (at >= 0 && name.charAt(at) >= '0' && name.charAt(at) <= '9') {
            at--;
        }
        int digits = end - 1 - at;
        return at >= 0 && digits > 0 && digits <= MOST_DIGITS && ":-_.".indexOf(name.charAt(at)) >= 0 ? at : -1;
    }

    /** The bases between two intervals of one contig; negative where they overlap. */
    public int gapTo(Interval other) {
        return gapTo(other.start, other.end);
    }

    int gapTo(int otherStart, int otherEnd) {
        return Math.max(start, otherStart) - Math.min(end, otherEnd);
    }

    /** This interval, stretched over the other if they can be parts of one gene. */
    public Interval spanning(Interval other) {
        return contig.equals(other.contig) && gapTo(other) <= LONGEST_GENE
                ? new Interval(contig, Math.min(start, other.start), Math.max(end, other.end))
                : this;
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
