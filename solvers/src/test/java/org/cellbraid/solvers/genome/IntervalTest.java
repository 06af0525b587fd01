package org.cellbraid.solvers.genome;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.cellbraid.solvers.links.PeakGeneLinks;
import org.junit.jupiter.api.Test;

class IntervalTest {
    @Test
    void everySpellingOfAPeakIsTheSame() {
        assertThat(Stream.of("chr1:10-20", "chr1-10-20", "chr1_10_20", "1:10-20", "GRCh38-chr1:10-20")
                        .map(Interval::parse))
                .containsOnly(Optional.of(new Interval("1", 10, 20)));
        assertThat(Interval.parse("chrUn_KI270742.1-5-9")).contains(new Interval("Un_KI270742.1", 5, 9));
        assertThat(Stream.of("CD8A", "NKX2-1", "10-20", "chr1:20-10", "").map(Interval::parse))
                .containsOnly(Optional.empty());
    }

    @Property(tries = 50, seed = "1")
    void theIndexFindsWhatAScanFinds(@ForAll long seed, @ForAll @IntRange(max = 50) int distance) {
        Random random = new Random(seed);
        List<Interval> intervals = Stream.generate(() -> {
                    int start = random.nextInt(1000);
                    return new Interval(random.nextBoolean() ? "1" : "2", start, start + random.nextInt(200));
                })
                .limit(60)
                .toList();
        Interval place = intervals.get(0);

        Set<Integer> found = new TreeSet<>();
        new IntervalIndex(intervals).forEachWithin(place, distance, found::add);

        assertThat(found)
                .containsExactlyElementsOf(IntStream.range(0, 60)
                        .filter(i -> intervals.get(i).contig().equals(place.contig())
                                && intervals.get(i).gapTo(place) <= distance)
                        .boxed()
                        .toList());
    }

    @Test
    void aPeakCountsFullyInTheBodyAndPromoterAndFadesOutside() {
        Gene gene = new Gene("id", "G", new Interval("1", 100_000, 110_000), true);
        List<Interval> peaks = List.of(
                new Interval("1", 105_000, 105_500),
                new Interval("1", 111_900, 112_400),
                new Interval("1", 89_000, 90_000),
                new Interval("2", 105_000, 105_500));

        assertThat(PeakGeneLinks.weights(List.of(gene), peaks).toDense().values())
                .containsExactly(new float[] {1, 1, 0.3679f, 0}, within(1e-4f));
    }
}
