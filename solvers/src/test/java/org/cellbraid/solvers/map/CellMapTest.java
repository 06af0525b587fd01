package org.cellbraid.solvers.map;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.neighbors.NearestNeighbors;
import org.cellbraid.solvers.neighbors.Neighbors;
import org.junit.jupiter.api.Test;

class CellMapTest {
    private static final int DIMENSIONS = 20;
    private static final Dense CENTRES = Dense.gaussian(9, DIMENSIONS, 1).scaled(2);

    /** Cell i is of type i modulo the number of types. */
    private static Dense cells(int count, int types, long seed) {
        Dense cells = Dense.gaussian(count, DIMENSIONS, seed);
        for (int cell = 0; cell < count; cell++) {
            cells.addToRow(cell, 1, CENTRES, cell % types);
        }
        return cells;
    }

    /** The share of cells' neighbours on the map that are of their own type. */
    private static double purity(Dense positions, int types) {
        Neighbors nearest = NearestNeighbors.among(positions, 10);
        return IntStream.range(0, nearest.indices().length)
                        .filter(edge -> nearest.indices()[edge] % types == edge / 10 % types)
                        .count()
                / (double) nearest.indices().length;
    }

    private static double movement(Dense before, Dense after) {
        Dense moves = after.copy();
        moves.addInPlace(-1, before);
        return moves.norm() / before.centred().norm();
    }

    @Test
    void typesStayApartAndNewCellsJoinTheirOwn() {
        CellMap map = CellMap.fit(cells(800, 8, 2), 0);
        assertThat(purity(map.positions(), 8)).isGreaterThan(0.99);
        assertThat(purity(Dense.stack(List.of(map.positions(), map.place(cells(800, 8, 3)))), 8))
                .isGreaterThan(0.99);
    }

    @Test
    void aWindingTrajectoryKeepsItsNeighbours() {
        int count = 600;
        Dense curve = Dense.zeros(count, 6);
        for (int cell = 0; cell < count; cell++) {
            for (int wave = 0; wave < 6; wave++) {
                curve.set(cell, wave, (float) Math.sin((wave + 2) * 5.0 * cell / count + wave));
            }
        }
        Neighbors nearest = NearestNeighbors.among(CellMap.fit(curve, 0).positions(), 5);
        assertThat(IntStream.range(0, 5 * count)
                        .filter(edge -> Math.abs(nearest.indices()[edge] - edge / 5) <= 10)
                        .count())
                .isGreaterThan(Math.round(0.95 * 5 * count));
    }

    @Test
    void theMapStaysPutOverManyEpochs() {
        Dense watched = cells(400, 8, 4);
        CellMap first = CellMap.fit(cells(800, 8, 5), 0);
        CellMap map = first;
        for (int epoch = 1; epoch <= 5; epoch++) {
            map = map.next(cells(800 + 80 * epoch, 8, 5 + epoch), 0);
        }
        assertThat(movement(first.place(watched), map.place(watched))).isLessThan(0.2);
    }

    @Test
    void aNewPopulationGetsAPlaceOfItsOwn() {
        CellMap next = CellMap.fit(cells(800, 8, 2), 0).next(cells(900, 9, 3), 0);
        assertThat(purity(next.positions(), 9)).isGreaterThan(0.98);
    }

    @Property(tries = 15, seed = "1")
    void anyCellsGiveOneFiniteMap(
            @ForAll @IntRange(min = 2, max = 60) int count,
            @ForAll @IntRange(min = 1, max = 5) int dimensions,
            @ForAll boolean identical) {
        Dense cells = Dense.gaussian(count, dimensions, count).scaled(identical ? 0 : 1);
        Dense placed = CellMap.fit(cells, 7).place(cells);
        assertThat(placed.norm()).isFinite();
        assertThat(placed.values())
                .hasSize(2 * count)
                .isEqualTo(CellMap.fit(cells, 7).place(cells).values());
    }
}
