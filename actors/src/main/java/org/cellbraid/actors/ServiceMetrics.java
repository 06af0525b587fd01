package org.cellbraid.actors;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.cellbraid.actors.store.Disk;
import org.cellbraid.messages.project.Epoch;
import org.cellbraid.messages.project.StoredSample;
import org.cellbraid.solvers.jobs.JobKind;
import org.cellbraid.solvers.transport.Convergence;

/** What the actors count and time. Every label has a small fixed set of values. */
public final class ServiceMetrics {
    private static final Duration[] BUCKETS = IntStream.of(1, 2, 5, 15, 60, 300, 1800)
            .mapToObj(Duration::ofSeconds)
            .toArray(Duration[]::new);
    private static final Set<String> USUAL_MODALITIES = Set.of("rna", "atac", "protein", "methylation");

    /** Why a request was rejected. */
    public enum Rejection {
        MALFORMED,
        INPUT,
        CONFLICT,
        FAULT
    }

    private final MeterRegistry registry;
    private final Map<JobKind, AtomicInteger> queues = new EnumMap<>(JobKind.class);

    public ServiceMetrics(MeterRegistry registry) {
        this.registry = registry;
        // Series that exist from the start let a rate see their first rise.
        for (JobKind kind : JobKind.values()) {
            AtomicInteger queue = new AtomicInteger();
            queues.put(kind, queue);
            Gauge.builder("cellbraid.jobs.queued", queue::get)
                    .description("Jobs waiting or running")
                    .tag("kind", label(kind))
                    .register(registry);
            retried(kind, 0);
        }
        Arrays.stream(Rejection.values()).forEach(reason -> rejected(reason, 0));
        List.of("ingestion", "project", "worker", "jobs").forEach(actor -> restarted(actor, 0));
        lost(0);
        fitFailed(0);
        damaged(0);
    }

    public MeterRegistry registry() {
        return registry;
    }

    public void recordHandled() {
        count("cellbraid.records", "Kafka records handled", 1);
    }

    public void stored(StoredSample sample) {
        String modality = USUAL_MODALITIES.contains(sample.modality()) ? sample.modality() : "other";
        count("cellbraid.samples", "Samples taken in", 1, "modality", modality);
        count("cellbraid.cells", "Cells taken in", sample.cells(), "modality", modality);
    }

    public void rejected(Rejection reason, int requests) {
        count("cellbraid.rejections", "Requests rejected", requests, "reason", label(reason));
    }

    public void lost(long records) {
        count("cellbraid.records.lost", "Records that Kafka dropped before they were stored", records);
    }

    public void restarted(String actor, int times) {
        count("cellbraid.restarts", "Restarts of actors", times, "actor", actor);
    }

    public void retried(JobKind kind, int times) {
        count("cellbraid.job.retries", "Jobs tried again", times, "kind", label(kind));
    }

    public void fitFailed(int fits) {
        count("cellbraid.fit.failures", "Fits that failed", fits);
    }

    public void damaged(int files) {
        count("cellbraid.damaged.files", "Times that a stored file was found damaged", files);
    }

    public void watch(Disk disk) {
        Gauge.builder("cellbraid.disk.full", () -> disk.isFull() ? 1 : 0)
                .description("Whether work is paused for want of room on the disk")
                .register(registry);
    }

    public void queued(JobKind kind, int change) {
        requireNonNull(queues.get(kind)).addAndGet(change);
    }

    public void jobRan(JobKind kind, Duration time) {
        time("cellbraid.job", "Time of jobs on this node", time, "kind", label(kind));
    }

    /** @param milestone {@code placed} or {@code settled} */
    public void reached(String milestone, StoredSample sample) {
        time(
                "cellbraid.arrival",
                "Time from a sample's arrival",
                Duration.ofMillis(System.currentTimeMillis() - sample.receivedAt()),
                "to",
                milestone);
    }

    public void fitted(Epoch epoch, List<Convergence> solvers) {
        count("cellbraid.epochs", "Epochs fitted", 1, "settled", Boolean.toString(epoch.settled()));
        epoch.figures()
                .seconds()
                .forEach((stage, seconds) -> stageRan(stage, Duration.ofMillis(Math.round(seconds * 1000))));
        for (Convergence run : solvers) {
            count(
                    "cellbraid.solver.runs",
                    "Solver runs",
                    1,
                    "solver",
                    run.solver(),
                    "converged",
                    Boolean.toString(run.converged()));
            count("cellbraid.solver.iterations", "Solver iterations", run.iterations(), "solver", run.solver());
        }
    }

    public void stageRan(String stage, Duration time) {
        time("cellbraid.stage", "Time by stage", time, "stage", stage);
    }

    private void count(String name, String description, long amount, String... tags) {
        Counter.builder(name)
                .description(description)
                .tags(tags)
                .register(registry)
                .increment((double) amount);
    }

    private void time(String name, String description, Duration time, String... tags) {
        Timer.builder(name)
                .description(description)
                .tags(tags)
                .serviceLevelObjectives(BUCKETS)
                .register(registry)
                .record(time);
    }

    private static String label(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }
}
