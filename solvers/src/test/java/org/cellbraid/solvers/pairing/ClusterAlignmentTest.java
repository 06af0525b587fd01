package org.cellbraid.solvers.pairing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.jobs.ArrayStore;
import org.cellbraid.solvers.jobs.MemoryStore;
import org.cellbraid.solvers.jobs.Progress;
import org.cellbraid.solvers.jobs.Workspace;
import org.cellbraid.solvers.markers.Markers;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;
import org.junit.jupiter.api.Test;

class ClusterAlignmentTest {
    private static final int CLUSTERS = 8;
    private static final int CELLS = 400;
    private static final int GENES = 400;

    /** Each cluster raises a twentieth of the genes, which the programme's seed picks. */
    private static ClusterAlignment.Clustered tissue(String modality, long programme, long noise) {
        Dense raised = Dense.gaussian(CLUSTERS, GENES, programme);
        SplittableRandom random = new SplittableRandom(noise);
        int[] clusters = IntStream.range(0, CELLS).map(cell -> cell % CLUSTERS).toArray();
        Dense values = Dense.zeros(CELLS, GENES);
        for (int cell = 0; cell < CELLS; cell++) {
            for (int gene = 0; gene < GENES; gene++) {
                values.set(
                        cell,
                        gene,
                        random.nextDouble() < (raised.get(clusters[cell], gene) > 1.65 ? 0.7 : 0.1) ? 1 : 0);
            }
        }
        return new ClusterAlignment.Clustered(modality, SparseRows.of(values), List.of(clusters));
    }

    private static Pairing pair(long leftProgramme, long rightProgramme, Workspace workspace) {
        return ClusterAlignment.from(Settings.DEFAULTS)
                .pair(tissue("rna", leftProgramme, -1), tissue("atac", rightProgramme, -2), workspace)
                .get(0);
    }

    @Test
    void keepsTheClustersThatShareAProgramme() {
        Pairing pairing = pair(1, 1, Workspace.local(Progress.SILENT));

        assertThat(pairing.partners()).containsExactly(Indices.all(CLUSTERS));
        assertThat(pairing.kept()).hasSize(CLUSTERS);
        assertThat(pairing.ratio()).isEqualTo(2);
    }

    @Test
    void keepsFewPairsOfUnrelatedInputs() {
        int trials = 40;
        int kept = IntStream.range(0, trials)
                .map(trial -> pair(trial, trials + trial, Workspace.local(Progress.SILENT))
                        .kept()
                        .length)
                .sum();

        assertThat((double) kept / (trials * CLUSTERS)).isLessThanOrEqualTo(0.05);
    }

    @Test
    void oneWorkerGivesWhatSeveralDo() {
        ArrayStore store = new MemoryStore();
        Workspace single = new Workspace(
                ticket -> CompletableFuture.runAsync(() -> ticket.execute(store), Runnable::run),
                store,
                Progress.SILENT);

        assertThat(pair(1, 2, single).tests())
                .isEqualTo(pair(1, 2, Workspace.local(Progress.SILENT)).tests());
    }

    @Test
    void theScoreAddsInverseSquareRanks() {
        Dense scores = RankedSimilarity.of(6, 2).scores(new Markers(new int[][] {{4, 0, 2}}), new Markers(new int[][] {
            {2, 4, 5}, {1}
        }));

        assertThat(scores.values()).containsExactly(new float[] {1 + 1 / 9f, 0}, within(1e-6f));
    }

    @Test
    void shufflingReachesAScoreAsOftenAsItShould() {
        // Only an open first and second marker reach it: 5/20 * 4/19.
        int reached = RankedSimilarity.of(20, 2).timesReachedByChance(1.25, 3, 5, 100_000, new SplittableRandom(1));

        assertThat(reached / 1e5).isCloseTo(1 / 19.0, within(0.003));
    }
}
