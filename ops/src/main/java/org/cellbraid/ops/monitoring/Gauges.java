package org.cellbraid.ops.monitoring;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.cellbraid.actors.Service;
import org.cellbraid.messages.project.Epoch;
import org.cellbraid.messages.status.ProjectStatus;
import org.cellbraid.solvers.method.Verdict;

/** The metrics that describe a state; the actors count events themselves. Each reads what the monitor last saw. */
public final class Gauges {
    /** Only the projects fitted last have series of their own, which bounds the label. */
    private static final int MOST_PROJECTS = 100;

    private final Monitor monitor;
    private final MeterRegistry registry;
    private final Map<MultiGauge, ToDoubleFunction<Epoch.Figures>> byProject = new LinkedHashMap<>();

    private Gauges(Monitor monitor, MeterRegistry registry) {
        this.monitor = monitor;
        this.registry = registry;
    }

    public static void bind(Service service, Monitor monitor, MeterRegistry registry) {
        JvmGcMetrics collections = new JvmGcMetrics();
        service.system().getWhenTerminated().thenRun(collections::close);
        Stream.of(
                        collections,
                        new JvmMemoryMetrics(),
                        new JvmThreadMetrics(),
                        new UptimeMetrics(),
                        new FileDescriptorMetrics())
                .forEach(binder -> binder.bindTo(registry));
        // Micrometer's own processor metrics are in nanoseconds, against Prometheus's conventions.
        FunctionCounter.builder(
                        "process.cpu.seconds",
                        service,
                        unused -> ProcessHandle.current()
                                        .info()
                                        .totalCpuDuration()
                                        .orElse(Duration.ZERO)
                                        .toMillis()
                                / 1000.0)
                .description("Processor time used")
                .register(registry);
        Gauges gauges = new Gauges(monitor, registry);
        gauges.bindService(service);
        gauges.bindProjects();
    }

    private void bindService(Service service) {
        gauge("consuming", "1 while samples are being read from Kafka", () -> service.isConsuming() ? 1 : 0);
        gauge(
                "consumer.lag.records",
                "Records in Kafka that are not stored yet",
                () -> monitor.backlog().lag());
        gauge(
                "kafka.silence.seconds",
                "Time since Kafka last said what the lag is",
                () -> secondsSince(monitor.backlog().answeredAt()));
        gauge("store.bytes", "Size of the state folder", monitor::storeBytes);
        gauge(
                "disk.free.bytes",
                "Free space on the state folder's disk",
                () -> monitor.disk().freeBytes());
        gauge(
                "disk.size.bytes",
                "Size of the state folder's disk",
                () -> monitor.disk().totalBytes());
        for (ProjectStatus.Phase phase : ProjectStatus.Phase.values()) {
            gauge(
                    "projects",
                    "Projects by phase",
                    () -> monitor.projects().stream()
                            .filter(project -> project.phase() == phase)
                            .count(),
                    "phase",
                    phase.label());
        }
    }

    private void bindProjects() {
        List<String> verdicts =
                Arrays.stream(Verdict.values()).map(Verdict::label).toList();
        ofProjects("verdict", "0 aligned, 1 ambiguous, 2 unsupported", epoch -> verdicts.indexOf(epoch.verdict()));
        ofProjects("evidence.ratio", "How many times stronger than chance the alignment is", Epoch.Figures::evidence);
        ofProjects("unmatched.ratio", "Share of cells with no counterpart", Epoch.Figures::unmatched);
        ofProjects(
                "epoch.age.seconds",
                "Time since the current epoch was published",
                epoch -> secondsSince(epoch.publishedAt()));
        ofProjects("cells", "Cells that the current epoch was fitted on", Epoch.Figures::totalCells);
        monitor.every(Duration.ofSeconds(2), this::refreshProjects);
    }

    private void refreshProjects() {
        List<Map.Entry<String, Epoch.Figures>> latest = monitor.projects().stream()
                .flatMap(project ->
                        project.currentEpoch().map(epoch -> Map.entry(project.name(), epoch.figures())).stream())
                .sorted(Map.Entry.comparingByValue(
                        Comparator.comparingLong(Epoch.Figures::publishedAt).reversed()))
                .limit(MOST_PROJECTS)
                .toList();
        byProject.forEach((gauge, value) -> gauge.register(
                latest.stream()
                        .<MultiGauge.Row<?>>map(entry -> MultiGauge.Row.of(
                                Tags.of("project", entry.getKey()), value.applyAsDouble(entry.getValue())))
                        .toList(),
                true));
    }

    private void gauge(String name, String description, Supplier<Number> value, String... tags) {
        Gauge.builder("cellbraid." + name, value)
                .description(description)
                .tags(tags)
                .register(registry);
    }

    private void ofProjects(String name, String description, ToDoubleFunction<Epoch.Figures> value) {
        byProject.put(
                MultiGauge.builder("cellbraid.project." + name)
                        .description(description)
                        .register(registry),
                value);
    }

    private static double secondsSince(long time) {
        return (System.currentTimeMillis() - time) / 1000.0;
    }
}
