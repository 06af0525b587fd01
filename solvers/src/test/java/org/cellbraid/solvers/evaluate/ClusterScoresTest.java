package org.cellbraid.solvers.evaluate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.cellbraid.solvers.matrix.Dense;
import org.junit.jupiter.api.Test;

class ClusterScoresTest {
    private static ClusterScores.Clustered side(float[] places, List<String> pairs, int[] kept, int matched) {
        return new ClusterScores.Clustered(
                new Scores.Known(new Dense(places.length, 1, places), pairs, pairs), kept, matched);
    }

    @Test
    void givesTheMeasuresOfAWorkedExample() {
        ClusterScores scores = ClusterScores.of(
                side(new float[] {0, 10, 50}, List.of("a", "b", "c"), new int[] {0, 1, -1}, 2),
                side(new float[] {2, 12, 70}, List.of("a", "c", "b"), new int[] {0, 1, -1}, 1));

        assertThat(scores.coverage()).isEqualTo(0.5);
        assertThat(scores.overlap()).isEqualTo(0.5);
        assertThat(scores.silhouette()).isCloseTo((9 / 11.0 + 7 / 9.0) / 2, within(1e-6));
    }

    @Test
    void leavesOutWhatCannotBeMeasured() {
        ClusterScores.Clustered unpaired = side(new float[] {0, 1}, List.of("", ""), new int[] {0, 0}, 2);

        assertThat(ClusterScores.of(unpaired, unpaired)).isEqualTo(new ClusterScores(1, null, null));
    }
}
