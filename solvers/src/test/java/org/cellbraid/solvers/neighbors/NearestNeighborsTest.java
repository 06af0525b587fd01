package org.cellbraid.solvers.neighbors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.cellbraid.solvers.matrix.Algebra;
import org.cellbraid.solvers.matrix.Dense;
import org.junit.jupiter.api.Test;

class NearestNeighborsTest {
    @Property(tries = 30, seed = "1")
    void theExactSearchEqualsSorting(
            @ForAll @IntRange(min = 1, max = 500) int count, @ForAll @IntRange(min = 1, max = 20) int dimensions) {
        Dense targets = Dense.gaussian(count, dimensions, 1);
        Dense queries = Dense.gaussian(7, dimensions, 2);

        Neighbors found = NearestNeighbors.exact(queries, targets, 5);

        for (int query = 0; query < queries.rows(); query++) {
            Dense offsets = targets.minusRow(queries.slice(query, query + 1).values());
            double[] distances = IntStream.range(0, count)
                    .mapToDouble(row -> offsets.dot(row, offsets, row))
                    .sorted()
                    .toArray();
            for (int rank = 0; rank < Math.min(5, count); rank++) {
                int row = found.index(query, rank);
                assertThat((double) offsets.dot(row, offsets, row)).isCloseTo(distances[rank], within(1e-4));
                assertThat((double) found.squaredDistance(query, rank)).isCloseTo(distances[rank], within(1e-3));
            }
        }
    }

    @Test
    void theIndexFindsNearlyAllTrueNeighbors() {
        Dense points = Algebra.times(Dense.gaussian(6000, 6, 1), Dense.gaussian(6, 30, 2));

        Neighbors exact = NearestNeighbors.exact(points, points, 10);
        Neighbors indexed = NearestNeighbors.indexed(points, points, 10);

        long found = IntStream.range(0, exact.indices().length)
                .filter(at ->
                        IntStream.range(0, 10).anyMatch(rank -> indexed.index(at / 10, rank) == exact.indices()[at]))
                .count();
        assertThat((double) found / exact.indices().length).isGreaterThan(0.95);
    }

    @Test
    void aPointIsNotItsOwnNeighborEvenAmongCopies() {
        Neighbors found = NearestNeighbors.among(Dense.zeros(10, 3), 4);

        assertThat(IntStream.range(0, 40)).allMatch(at -> found.indices()[at] != at / 4);
    }
}
