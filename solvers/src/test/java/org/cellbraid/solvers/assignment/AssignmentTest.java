package org.cellbraid.solvers.assignment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.neighbors.NearestNeighbors;
import org.cellbraid.solvers.neighbors.NeighborGraph;
import org.junit.jupiter.api.Test;

class AssignmentTest {
    private static double worth(Dense table, int[] partners) {
        return IntStream.range(0, partners.length)
                .filter(row -> partners[row] >= 0)
                .mapToDouble(row -> table.get(row, partners[row]))
                .sum();
    }

    /** One solver takes several tables in turn, so all but the first start from old prices. */
    @Property(tries = 60, seed = "1")
    void theArraySolverAgreesWithJGraphT(
            @ForAll @IntRange(min = 1, max = 40) int size, @ForAll long seed, @ForAll boolean ties) {
        LinearAssignment solver = new LinearAssignment(size);
        for (int round = 0; round < 3; round++) {
            Dense table = Dense.gaussian(size, size, seed + round);
            for (int i = 0; ties && i < table.values().length; i++) {
                table.values()[i] = Math.round(table.values()[i]);
            }

            int[] partners = solver.assign(table);

            assertThat(partners).containsExactlyInAnyOrder(Indices.all(size));
            assertThat(worth(table, partners)).isCloseTo(worth(table, Hungarian.assign(table)), within(1e-4));
        }
    }

    @Test
    void surplusRowsOrColumnsStayAlone() {
        Dense table = new Dense(3, 2, new float[] {5, 4, 1, 1, 4, 0});

        assertThat(Hungarian.assign(table)).containsExactly(1, -1, 0);
        assertThat(Hungarian.assign(table.transpose())).containsExactly(2, 0);
    }

    @Property(tries = 10, seed = "1")
    void graphMatchingRecoversAPlantedPermutation(@ForAll long seed, @ForAll @IntRange(max = 12) int missing) {
        int nodes = 150;
        Dense edges = NeighborGraph.of(NearestNeighbors.among(Dense.gaussian(nodes, 8, seed), 6))
                .toDense();
        int[] planted = Arrays.copyOf(Indices.shuffled(nodes, new SplittableRandom(seed)), nodes - missing);
        SparseRows part = SparseRows.of(edges.select(planted).transpose().select(planted));
        Dense similarity = Dense.gaussian(planted.length, nodes, seed + 1);
        for (int node = 0; node < planted.length; node++) {
            similarity.set(node, planted[node], similarity.get(node, planted[node]) + 2.5f);
        }

        GraphMatching.Matching start = GraphMatching.solve(part, SparseRows.of(edges), similarity, 0);
        GraphMatching.Matching found = GraphMatching.solve(part, SparseRows.of(edges), similarity, 40);
        int[] reversed = GraphMatching.solve(SparseRows.of(edges), part, similarity.transpose(), 40)
                .partners();

        assertThat(agreement(start.partners(), planted)).isLessThan(0.75);
        assertThat(agreement(found.partners(), planted)).isGreaterThanOrEqualTo(0.98);
        assertThat(agreement(reversed, Indices.placesOf(planted, nodes))).isGreaterThanOrEqualTo(0.98);
        assertThat(found.objective()).isGreaterThan(start.objective());
        assertThat(found.convergence().converged()).isTrue();
    }

    private static double agreement(int[] found, int[] truth) {
        return (double) Indices.where(truth.length, node -> found[node] == truth[node]).length / truth.length;
    }
}
