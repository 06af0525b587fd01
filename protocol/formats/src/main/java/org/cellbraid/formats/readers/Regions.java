package org.cellbraid.formats.readers;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.cellbraid.formats.blocks.Limits;
import org.cellbraid.formats.blocks.Refusal;
import org.cellbraid.solvers.genome.Interval;
import org.cellbraid.solvers.genome.IntervalIndex;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.matrix.Indices;

/** Where fragments are counted while they are read, and the peaks that those regions turn out to be. */
sealed interface Regions {
    /** @param ofRegion each region's peak, or -1 */
    record Peaks(List<String> names, int[] ofRegion, String note) {}

    /** The region of a fragment's middle, or -1. */
    int count(String contig, int position);

    Peaks peaks();

    /** The peaks of a BED file. */
    final class Listed implements Regions {
        /** A fragment that has an end in a peak has its middle about this near. */
        private static final int REACH = 100;

        private final Path file;
        private final List<String> names;
        private final IntervalIndex index;
        private final Map<String, String> contigs = new HashMap<>();

        Listed(Path file) {
            this.file = file;
            names = NameLists.features(file).parts().get(0).names();
            index = new IntervalIndex(names.stream()
                    .map(name -> Interval.parse(name)
                            .orElseThrow(() -> new BadInputException(
                                    file + ": a peak is a contig, a start and an end, but '" + name + "' is not")))
                    .toList());
        }

        @Override
        public int count(String contig, int position) {
            String plain = contigs.computeIfAbsent(
                    contig, name -> Interval.of(name, 0, 0).contig());
            return index.closest(new Interval(plain, position, position), REACH);
        }

        @Override
        public Peaks peaks() {
            return new Peaks(
                    names, Indices.all(names.size()), "fragments are counted in the peaks of " + file.getFileName());
        }
    }

    /** Bins along the genome, of which runs that stand out from the genome-wide mean become peaks. */
    final class Called implements Regions {
        private static final int BIN = 250;
        private static final int PAGE = 256;
        private static final int FEWEST_FRAGMENTS = 3;

        /** Bins are numbered a page at a time, as fragments reach them. */
        private final Map<String, NavigableMap<Integer, Integer>> pages = new TreeMap<>();

        private int[] counts = new int[PAGE];
        private int bins;
        private long total;
        private String lastContig = "";
        private int lastPage = -1;
        private int lastFirstBin;

        @Override
        public int count(String contig, int position) {
            int page = position / BIN / PAGE;
            if (page != lastPage || !contig.equals(lastContig)) {
                lastContig = contig;
                lastPage = page;
                lastFirstBin = pages.computeIfAbsent(contig, name -> new TreeMap<>())
                        .computeIfAbsent(page, absent -> newPage());
            }
            int bin = lastFirstBin + position / BIN % PAGE;
            counts[bin]++;
            total++;
            return bin;
        }

        private int newPage() {
            bins = (int) Limits.FEATURES.check((long) bins + PAGE);
            if (bins > counts.length) {
                counts = Arrays.copyOf(counts, bins + bins / 2);
            }
            return bins - PAGE;
        }

        @Override
        public Peaks peaks() {
            double mean = total
                    / (double) pages.values().stream()
                            .mapToLong(own -> (own.lastKey() + 1L) * PAGE)
                            .sum();
            int least = (int) Math.max(FEWEST_FRAGMENTS, Math.ceil(2 * mean + 4 * Math.sqrt(mean)));
            List<String> names = new ArrayList<>();
            int[] peakOf = new int[bins];
            Arrays.fill(peakOf, -1);
            pages.forEach((contig, own) -> call(contig, own, least, names, peakOf));
            if (names.isEmpty()) {
                throw new Refusal("it gives no matrix, since its fragments pile up nowhere; put peaks.bed beside it");
            }
            return new Peaks(
                    names,
                    peakOf,
                    "no peaks.bed lies beside it, so %d peaks are called: runs of %d-base bins with at least %d fragments"
                            .formatted(names.size(), BIN, least));
        }

        private void call(String contig, Map<Integer, Integer> own, int least, List<String> names, int[] peakOf) {
            long start = -1;
            long end = -1;
            for (Map.Entry<Integer, Integer> page : own.entrySet()) {
                for (int i = 0; i < PAGE; i++) {
                    long position = ((long) page.getKey() * PAGE + i) * BIN;
                    if (counts[page.getValue() + i] >= least) {
                        if (position != end) {
                            start = position;
                            names.add("");
                        }
                        end = position + BIN;
                        names.set(names.size() - 1, contig + ":" + start + "-" + end);
                        peakOf[page.getValue() + i] = names.size() - 1;
                    }
                }
            }
        }
    }
}
