package org.cellbraid.it.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.cellbraid.solvers.geometry.Hints;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.Parameter;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.method.Verdict;
import org.cellbraid.solvers.pipeline.Aligner;
import org.cellbraid.solvers.pipeline.Alignment;
import org.cellbraid.solvers.pipeline.Methods;
import org.cellbraid.solvers.scot.Scot;
import org.cellbraid.solvers.transport.Couplings;
import org.junit.jupiter.api.Test;

class ScotTest {
    private static final Settings SCOT = Settings.DEFAULTS.with(Methods.METHOD, "scot");
    private static final Clouds.Tissue TISSUE = Clouds.lineage(200, 1);
    private static final List<Sample> TWO = List.of(TISSUE.seenBy("a", 10, 1), TISSUE.seenBy("b", 14, 2));

    @Test
    void alignsThreeModalitiesUnderBothProjections() {
        List<Sample> three = List.of(TWO.get(0), TWO.get(1), TISSUE.seenBy("c", 20, 3));
        for (String projection : List.of("barycentric", "embedding")) {
            Alignment alignment = new Aligner(SCOT.with(Scot.PROJECTION, projection)).align(three);

            assertThat(alignment.model().verdict()).isEqualTo(Verdict.ALIGNED);
            assertThat(Clouds.score(alignment, 1).foscttm()).isLessThan(0.04);
            assertThat(Clouds.score(alignment, 2).foscttm()).isLessThan(0.04);
        }
    }

    @Test
    void everyOptionChangesTheResultAndNothingElseDoes() {
        Settings fixed = SCOT.with(Scot.K, "10")
                .with(Scot.EPSILON, "0.003")
                .with(Scot.RHO, "0.1")
                .with(Scot.ANCHOR, "a")
                .with(Scot.PROJECTION, "embedding");
        Map<Parameter, String> changes = Map.of(
                Scot.K,
                "20",
                Scot.EPSILON,
                "0.0001",
                Scot.RHO,
                "Infinity",
                Scot.ANCHOR,
                "b",
                Scot.PROJECTION,
                "barycentric",
                Scot.DIMENSIONS,
                "2",
                Scot.BETA,
                "1000",
                Hints.PAIRED,
                "s");
        float[] usual = places(fixed);

        assertThat(places(fixed)).isEqualTo(usual);
        assertThat(changes).containsKeys(Scot.PARAMETERS.toArray(Parameter[]::new));
        changes.forEach((parameter, value) -> {
            float[] changed = places(fixed.with(parameter, value));
            assertThat(changed).as(parameter.name()).isNotEqualTo(usual);
            assertThat(Couplings.total(changed)).as(parameter.name()).isFinite();
        });
    }

    @Test
    void refusesValuesThatTheInputCannotTake() {
        assertThatThrownBy(() -> places(SCOT.with(Scot.ANCHOR, "rna")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("a, b");
        assertThatThrownBy(() -> places(SCOT.with(Scot.K, "200")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("200 cells");
    }

    private static float[] places(Settings settings) {
        return new Aligner(settings).align(TWO).modalities().get(1).embedding().values();
    }
}
