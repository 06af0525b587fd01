package org.cellbraid.ops.monitoring;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.cellbraid.actors.Service;
import org.cellbraid.actors.Tasks;
import org.cellbraid.actors.store.Folders;
import org.cellbraid.messages.status.IngestionStatus;
import org.cellbraid.messages.status.ProjectStatus;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Looks at Kafka, the projects and the disk on timers, so that no scrape and no page waits for any of them. */
public final class Monitor {
    private static final Logger LOG = LoggerFactory.getLogger(Monitor.class);
    private static final Duration OFTEN = Duration.ofSeconds(2);
    private static final Duration SELDOM = Duration.ofSeconds(30);

    /**
     * @param lag the records that are not stored yet
     * @param movedAt when a record was last stored, or none was waiting
     */
    record Backlog(long lag, Map<Integer, Long> stored, long answeredAt, long movedAt) {}

    record Disk(long freeBytes, long totalBytes) {}

    private final Service service;
    private final Activity activity = new Activity();
    private volatile Backlog backlog = new Backlog(0, Map.of(), System.currentTimeMillis(), System.currentTimeMillis());
    private volatile List<ProjectStatus> projects = List.of();
    private volatile Disk disk;
    private volatile long storeBytes;

    private Monitor(Service service) {
        this.service = service;
        disk = measureDisk();
    }

    /** It looks for as long as the service's actors run. */
    public static Monitor start(Service service) {
        Monitor monitor = new Monitor(service);
        monitor.every(OFTEN, monitor::askKafka);
        monitor.every(OFTEN, monitor::readProjects);
        monitor.every(SELDOM, () -> monitor.storeBytes = size(service.state().root()));
        return monitor;
    }

    /** After a failure the last value stands; Kafka's silence shows as the age of its last answer. */
    void every(Duration pause, Tasks.Chore look) {
        Tasks.every(service.system(), pause, look, failure -> LOG.debug("A measurement failed", failure));
    }

    private void askKafka() throws IOException {
        IngestionStatus status = service.log().status();
        long now = System.currentTimeMillis();
        Backlog last = backlog;
        boolean moved = status.lag() == 0 || !status.stored().equals(last.stored());
        backlog = new Backlog(status.lag(), status.stored(), now, moved ? now : last.movedAt());
    }

    private void readProjects() {
        disk = measureDisk();
        projects = service.projects().statuses();
        activity.record(System.currentTimeMillis(), backlog.lag());
    }

    private Disk measureDisk() {
        File root = service.state().root().toFile();
        return new Disk(root.getUsableSpace(), root.getTotalSpace());
    }

    /** A file that is deleted during the walk counts as empty. */
    private static long size(Path path) {
        return Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)
                ? Folders.list(path).stream().mapToLong(Monitor::size).sum()
                : path.toFile().length();
    }

    Backlog backlog() {
        return backlog;
    }

    List<ProjectStatus> projects() {
        return projects;
    }

    Disk disk() {
        return disk;
    }

    long storeBytes() {
        return storeBytes;
    }

    /** The service's health, given its projects as they are now. */
    public Health health(List<ProjectStatus> current) {
        return Health.of(service.isConsuming(), backlog, disk, storeBytes, current, System.currentTimeMillis());
    }

    public List<Activity.Interval> activity() {
        return activity.intervals(projects, System.currentTimeMillis());
    }
}
