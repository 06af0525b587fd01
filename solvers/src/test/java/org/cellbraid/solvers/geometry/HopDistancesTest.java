package org.cellbraid.solvers.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.neighbors.NearestNeighbors;
import org.cellbraid.solvers.neighbors.NeighborGraph;

class HopDistancesTest {
    @Property(tries = 15, seed = "1")
    void agreesWithFloydAndWarshall(
            @ForAll @IntRange(min = 5, max = 140) int count, @ForAll @IntRange(min = 1, max = 4) int k) {
        Dense points = Dense.gaussian(count, 2, count);
        Dense paths = NeighborGraph.of(NearestNeighbors.among(points, k)).toDense();
        float[] hops = paths.values();
        for (int at = 0; at < hops.length; at++) {
            hops[at] = at / count == at % count ? 0 : hops[at] > 0 ? 1 : Float.POSITIVE_INFINITY;
        }
        for (int via = 0; via < count; via++) {
            for (int at = 0; at < hops.length; at++) {
                hops[at] = Math.min(hops[at], paths.get(at / count, via) + paths.get(via, at % count));
            }
        }
        float greatest = (float) IntStream.range(0, hops.length)
                .mapToDouble(at -> hops[at])
                .filter(Double::isFinite)
                .max()
                .orElseThrow();
        for (int at = 0; at < hops.length; at++) {
            hops[at] = Math.min(1, hops[at] / greatest);
        }

        assertThat(HopDistances.of(points, k).values()).containsExactly(hops, within(1e-6f));
    }
}
