package org.cellbraid.ops.monitoring;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.cellbraid.messages.status.ProjectStatus;

/**
 * Whether the service is well and keeping up.
 *
 * @param problems what needs an operator, a sentence each; none if all is well
 * @param lag the records in Kafka that are not stored yet
 */
public record Health(List<String> problems, long lag, long storeBytes, long freeBytes, long diskBytes) {
    private static final Duration KAFKA_PATIENCE = Duration.ofSeconds(30);

    /** As in the alert rules. */
    private static final Duration STALL = Duration.ofMinutes(15);

    private static final double LEAST_FREE_SHARE = 0.1;

    static Health of(
            boolean consuming,
            Monitor.Backlog backlog,
            Monitor.Disk disk,
            long storeBytes,
            List<ProjectStatus> projects,
            long now) {
        List<String> problems = new ArrayList<>();
        if (now - backlog.answeredAt() > KAFKA_PATIENCE.toMillis()) {
            problems.add("Kafka has not answered for " + (now - backlog.answeredAt()) / 1000 + " seconds.");
        } else if (!consuming) {
            problems.add("Samples are not being read from Kafka.");
        } else if (now - backlog.movedAt() > STALL.toMillis()) {
            problems.add("Records are waiting, and none has been stored for " + (now - backlog.movedAt()) / 60_000
                    + " minutes.");
        }
        if (disk.freeBytes() < LEAST_FREE_SHARE * disk.totalBytes()) {
            problems.add("Less than a tenth of the disk is free.");
        }
        projects.stream()
                .filter(project -> project.phase() == ProjectStatus.Phase.FAILED)
                .forEach(project -> problems.add("The fit of project " + project.name() + " failed."));
        return new Health(problems, backlog.lag(), storeBytes, disk.freeBytes(), disk.totalBytes());
    }
}
