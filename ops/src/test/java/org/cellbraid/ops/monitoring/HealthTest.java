package org.cellbraid.ops.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HealthTest {
    private static final long NOW = Duration.ofDays(1).toMillis();
    private static final long LONG_AGO = NOW - Duration.ofMinutes(20).toMillis();

    private static List<String> problems(boolean consuming, long answeredAt, long movedAt, long freePercent) {
        return Health.of(
                        consuming,
                        new Monitor.Backlog(3, Map.of(), answeredAt, movedAt),
                        new Monitor.Disk(freePercent, 100),
                        0,
                        List.of(),
                        NOW)
                .problems();
    }

    @Test
    void aLagThatIsBeingWorkedOffIsNoProblem() {
        assertThat(problems(true, NOW, NOW, 50)).isEmpty();
    }

    @Test
    void eachProblemIsNamedOnceByItsCause() {
        assertThat(problems(false, LONG_AGO, LONG_AGO, 50))
                .singleElement()
                .asString()
                .contains("Kafka has not answered");
        assertThat(problems(false, NOW, LONG_AGO, 50))
                .singleElement()
                .asString()
                .contains("not being read");
        assertThat(problems(true, NOW, LONG_AGO, 50)).singleElement().asString().contains("20 minutes");
        assertThat(problems(true, NOW, NOW, 9)).singleElement().asString().contains("disk");
    }

    @Test
    void activityKeepsEachIntervalsWorstLagForTenMinutes() {
        Activity activity = new Activity();
        activity.record(LONG_AGO, 99);
        activity.record(NOW, 7);
        activity.record(NOW + 2_000, 0);
        assertThat(activity.intervals(List.of(), NOW + 10_000))
                .hasSize(60)
                .filteredOn(interval -> interval.lag() > 0)
                .containsExactly(new Activity.Interval(NOW, 7, 0));
    }
}
