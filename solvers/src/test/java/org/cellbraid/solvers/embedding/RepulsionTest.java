package org.cellbraid.solvers.embedding;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.cellbraid.solvers.matrix.Dense;

class RepulsionTest {
    @Property(tries = 12, seed = "1")
    void theTreeIsCloseToAllPairs(
            @ForAll @IntRange(min = 2, max = 300) int count, @ForAll @IntRange(min = 1, max = 5) int dimensions) {
        Dense points = Dense.gaussian(count, dimensions, count).scaled(4);
        Dense sums = Dense.zeros(count, dimensions);
        double total = 0;
        for (int i = 0; i < count; i++) {
            Dense offsets = points.minusRow(points.slice(i, i + 1).values());
            for (int j = 0; j < count; j++) {
                float similarity = i == j ? 0 : 1 / (1 + offsets.dot(j, offsets, j));
                total += similarity;
                sums.addToRow(i, -similarity * similarity, offsets, j);
            }
        }
        Dense exact = sums.scaled((float) (1 / total));

        assertThat(error(new Repulsion(points, 0).forces(), exact)).isLessThan(1e-4);
        assertThat(error(new Repulsion(points, 0.8).forces(), exact)).isLessThan(0.15);
    }

    private static double error(Dense forces, Dense exact) {
        forces.addInPlace(-1, exact);
        return forces.norm() / exact.norm();
    }
}
