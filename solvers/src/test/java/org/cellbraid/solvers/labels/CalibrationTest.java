package org.cellbraid.solvers.labels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CalibrationTest {
    @Property(tries = 30, seed = "1")
    void chancesNeverFallAsTheShareRises(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Calibration calibration = new Calibration();
        for (int vote = 0; vote < 100; vote++) {
            calibration.add(random.nextFloat(), random.nextInt(2));
        }

        assertThat(calibration.chances(new float[] {0, 0.2f, 0.35f, 0.5f, 0.65f, 0.8f, 1}))
                .isSorted();
    }

    @Test
    void anOverconfidentVoteIsToldItsRate() {
        Calibration calibration = new Calibration();
        for (int vote = 0; vote < 1000; vote++) {
            calibration.add(1, vote % 10 < 7 ? 1 : 0);
        }

        assertThat(calibration.chances(new float[] {1})[0]).isCloseTo(0.7f, within(0.01f));
    }
}
