package org.cellbraid.actors.projects;

import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.ConfigFactory;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.cellbraid.actors.Timing;
import org.cellbraid.messages.kafka.Notice;
import org.cellbraid.messages.project.Epoch;
import org.cellbraid.messages.project.ProjectEvent;
import org.cellbraid.messages.project.ProjectState;
import org.cellbraid.messages.project.StoredSample;
import org.cellbraid.solvers.epochs.Change;
import org.junit.jupiter.api.Test;

class PlannerTest {
    private static final long SECOND = 1000;

    private final Planner planner =
            new Planner(Timing.of(ConfigFactory.parseResources("cellbraid.conf").resolve()));
    private ProjectState state = ProjectState.empty("p");

    private void arrive(String modality, int cells, long time) {
        String name = "s" + state.revision();
        StoredSample sample = new StoredSample(name, modality, name, name, cells, 0, 100, List.of(), time);
        state = state.after(new ProjectEvent.Accepted(receipt(name, time), List.of(sample), state.settings()));
    }

    private static Notice.Receipt receipt(String sample, long time) {
        return new Notice.Receipt(1, "p", UUID.randomUUID().toString(), sample, Notice.Outcome.STORED, "", time);
    }

    private void publish(boolean settled) {
        List<String> files = state.samples().stream().map(StoredSample::file).toList();
        state = state.after(new ProjectEvent.Published(
                new Epoch(
                        state.fits().nextNumber(),
                        settled,
                        state.revision(),
                        "m",
                        List.of(),
                        files,
                        state.settings(),
                        new Epoch.Figures(
                                "aligned",
                                "linked",
                                state.holdings().cellsByModality(),
                                5,
                                0,
                                Change.NONE,
                                Map.of(),
                                0)),
                5));
    }

    private void settledProject() {
        arrive("rna", 1000, 0);
        arrive("atac", 1000, 0);
        publish(true);
    }

    @Test
    void oneModalityWaitsEvenIfAsked() {
        arrive("rna", 1000, 0);

        assertThat(planner.next(state, 1)).isEmpty();
    }

    @Test
    void aSmallArrivalIsPlacedThenFittedWarmThenSettled() {
        settledProject();
        arrive("rna", 100, 100 * SECOND);

        assertThat(Planner.nextToPlace(state)).extracting(StoredSample::cells).containsExactly(100);
        assertThat(planner.next(state, 0)).contains(new Planner.Plan(false, 103 * SECOND));
        publish(false);
        assertThat(planner.next(state, 0)).contains(new Planner.Plan(true, 160 * SECOND));
        publish(true);
        assertThat(planner.next(state, 0)).isEmpty();
    }

    @Test
    void aSteadyStreamDoesNotStarveTheFit() {
        settledProject();
        for (int second = 100; second < 300; second++) {
            arrive("rna", 1, second * SECOND);
        }

        assertThat(planner.next(state, 0)).contains(new Planner.Plan(false, 160 * SECOND));
    }

    @Test
    void growthFitsAtOnceAndDoublingFitsCold() {
        settledProject();
        arrive("rna", 600, 100 * SECOND);
        assertThat(planner.next(state, 0)).contains(new Planner.Plan(false, 0));

        arrive("atac", 1400, 100 * SECOND);
        assertThat(planner.next(state, 0).orElseThrow().cold()).isTrue();
    }

    @Test
    void aNovelSampleFitsColdAtOnce() {
        settledProject();
        arrive("rna", 100, 100 * SECOND);
        state = state.after(
                new ProjectEvent.Placed(new Notice.Placed(1, "p", "s2", 1, true, Map.of(), 0), List.of("s2"), true));

        assertThat(planner.next(state, 0)).contains(new Planner.Plan(true, 0));
    }

    @Test
    void aPlacementOutlivesArrivalsButNotItsEpoch() {
        settledProject();
        arrive("rna", 100, 0);
        ProjectState from = state;
        arrive("atac", 100, 0);
        assertThat(Planner.hasLeftEpoch(from, state)).isFalse();
        publish(true);
        assertThat(Planner.hasLeftEpoch(from, state)).isTrue();
        assertThat(Planner.nextToPlace(state)).isEmpty();
    }

    @Test
    void aRetractionDropsItsEpochsAndFitsCold() {
        settledProject();
        arrive("rna", 100, 0);
        publish(false);
        state = state.after(new ProjectEvent.Retracted(receipt("s2", 0)));

        assertThat(state.fits().epochs()).extracting(Epoch::number).containsExactly(1);
        assertThat(planner.next(state, 0).orElseThrow().cold()).isTrue();
    }
}
