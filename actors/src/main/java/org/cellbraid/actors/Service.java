package org.cellbraid.actors;

import com.typesafe.config.Config;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.cellbraid.actors.cluster.Node;
import org.cellbraid.actors.cluster.ShardedProjects;
import org.cellbraid.actors.ingestion.HeapBudget;
import org.cellbraid.actors.ingestion.Ingestion;
import org.cellbraid.actors.ingestion.Reception;
import org.cellbraid.actors.ingestion.SampleStorer;
import org.cellbraid.actors.ingestion.Trial;
import org.cellbraid.actors.ingestion.Upkeep;
import org.cellbraid.actors.ingestion.Uploads;
import org.cellbraid.actors.kafka.KafkaAccess;
import org.cellbraid.actors.kafka.NoticeSender;
import org.cellbraid.actors.kafka.SampleLog;
import org.cellbraid.actors.projects.Damage;
import org.cellbraid.actors.projects.EpochResults;
import org.cellbraid.actors.projects.Fitter;
import org.cellbraid.actors.projects.LocalProjects;
import org.cellbraid.actors.projects.Project;
import org.cellbraid.actors.projects.ProjectClient;
import org.cellbraid.actors.store.Disk;
import org.cellbraid.actors.store.Journal;
import org.cellbraid.actors.store.ProjectFiles;
import org.cellbraid.actors.store.ProjectFolder;
import org.cellbraid.actors.store.StateFolder;
import org.cellbraid.actors.workers.JobBoard;
import org.cellbraid.actors.workers.Worker;
import org.cellbraid.formats.store.DamagedFileException;
import org.cellbraid.messages.kafka.Notice;
import org.cellbraid.messages.kafka.Request;
import org.cellbraid.messages.project.ProjectCommand;
import org.cellbraid.messages.project.ProjectState;
import org.cellbraid.messages.status.IngestionStatus;
import org.cellbraid.messages.status.ProjectStatus;
import org.cellbraid.solvers.jobs.JobKind;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts and stops the actors, and answers for them. Methods that ask Kafka or a project block. */
public final class Service implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Service.class);
    private static final Duration REVIEW_EVERY = Duration.ofSeconds(10);

    /** @param ownsBroker whether the broker is this process's own, so that stored records are deleted from it */
    public record Setup(
            StateFolder state, KafkaAccess kafka, boolean ownsBroker, Optional<Path> dataRoot, Config config) {}

    private final StateFolder state;
    private final Journal journal;
    private final SampleLog log;
    private final Optional<Node> node;
    private final Disk disk;
    private final ServiceMetrics metrics;
    private final Started started = new Started();
    private final ActorSystem<Void> system;
    private final Fitter fitter;
    private final ProjectClient projects;
    private final AtomicBoolean consuming = new AtomicBoolean();

    public Service(Setup setup, MeterRegistry registry) throws IOException {
        state = setup.state();
        Config config = setup.config();
        node = Node.of(config);
        disk = Disk.of(state, config);
        metrics = new ServiceMetrics(registry);
        metrics.watch(disk);
        try {
            journal = started.add(new Journal(state, config));
            state.clearScratch(node.isPresent());
            log = started.add(new SampleLog(setup.kafka()));
            NoticeSender notices = started.add(new NoticeSender(setup.kafka(), journal, registry));
            Watchdog watchdog = started.add(new Watchdog());
            system = startSystem(config);

            Worker.Parts workers = new Worker.Parts(
                    run -> run.ticket().execute(state.project(run.project()).arrays()), watchdog, metrics);
            for (JobKind kind : JobKind.values()) {
                spawn(Worker.create(kind, workers), kind.name().toLowerCase(Locale.ROOT) + "-worker");
            }
            ProjectFiles files = new ProjectFiles(state);
            fitter = new Fitter(files, spawn(JobBoard.create(metrics), "jobs"), metrics);
            Project.Parts parts = new Project.Parts(Timing.of(config), files, fitter, notices, disk, watchdog, metrics);
            projects = new ProjectClient(
                    node.isPresent()
                            ? ShardedProjects.start(system, node.get().address(), parts)
                            : spawn(LocalProjects.create(parts), "projects"),
                    system);

            Uploads uploads = new Uploads(state.uploads(), config.getDuration("cellbraid.uploads.expiry"));
            Trial trial = new Trial(
                    new SampleStorer(uploads, setup.dataRoot(), files, disk, new HeapBudget(), metrics),
                    watchdog,
                    config);
            Upkeep upkeep = new Upkeep(
                    log, uploads, setup.ownsBroker() || config.getBoolean("cellbraid.kafka.delete-stored"), metrics);
            Ingestion.Parts ingestion = new Ingestion.Parts(
                    setup.kafka(),
                    node.map(Node::address),
                    upkeep,
                    new Reception(uploads, trial, projects, journal, disk, metrics),
                    metrics,
                    consuming);
            Runnable begin = () -> {
                spawn(Ingestion.create(ingestion), "ingestion");
                system.scheduler()
                        .scheduleWithFixedDelay(
                                Duration.ZERO,
                                REVIEW_EVERY,
                                this::wakeProjects,
                                system.dispatchers().lookup(DispatcherSelector.fromConfig("cellbraid.dispatchers.io")));
            };
            // A node that has not joined would hold partitions without reaching their projects.
            node.ifPresentOrElse(
                    member -> org.apache.pekko.cluster.Cluster.get(system).registerOnMemberUp(begin), begin);
        } catch (IOException | RuntimeException e) {
            started.close();
            throw e;
        }
    }

    private ActorSystem<Void> startSystem(Config config) {
        Config provider = node.map(Node::config)
                .orElseGet(() -> com.typesafe.config.ConfigFactory.parseMap(Map.of("pekko.actor.provider", "local")));
        ActorSystem<Void> actors = ActorSystem.create(
                Behaviors.empty(),
                Node.SYSTEM,
                provider.withFallback(journal.config()).withFallback(config));
        started.add(() -> {
            actors.terminate();
            actors.getWhenTerminated().toCompletableFuture().get(1, TimeUnit.MINUTES);
        });
        return actors;
    }

    private <T> ActorRef<T> spawn(Behavior<T> behavior, String name) {
        return system.systemActorOf(behavior, name, Props.empty());
    }

    /** Wakes each project that has work left, or whose status file a crash or a replaced node left unlike the journal. */
    private void wakeProjects() {
        try {
            journal.sequences().forEach((name, sequence) -> {
                if (state.project(name)
                        .status()
                        .filter(status -> !status.busy() && status.sequence() == sequence)
                        .isEmpty()) {
                    projects.tell(name, new ProjectCommand.Wake());
                }
            });
        } catch (IOException | RuntimeException e) {
            LOG.warn("The projects could not be listed: {}", Tasks.describe(e));
        }
    }

    public ActorSystem<Void> system() {
        return system;
    }

    public StateFolder state() {
        return state;
    }

    /** Whether samples are being read from Kafka. */
    public boolean isConsuming() {
        return consuming.get() && !disk.isFull();
    }

    public IngestionStatus ingestion() throws IOException {
        return log.status();
    }

    public List<ProjectStatus> projects() {
        return state.statuses().stream()
                .filter(status -> Request.isProjectName(status.name()))
                .toList();
    }

    public Optional<ProjectStatus> project(String name) {
        if (!Request.isProjectName(name)) {
            return Optional.empty();
        }
        ProjectFolder folder = state.project(name);
        return folder.status().or(() -> Files.isDirectory(folder.root()) ? rewrittenStatus(name) : Optional.empty());
    }

    /** A project whose status file is damaged, or was lost in a crash, must not pass for unknown. */
    private Optional<ProjectStatus> rewrittenStatus(String name) {
        projects.tell(name, new ProjectCommand.Wake());
        try {
            projects.await(name, replyTo -> new ProjectCommand.LookUp("", "", replyTo));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return state.project(name).status();
    }

    /** The latest rejections of records that named no valid project. */
    public List<Notice.Receipt> unaddressedRejections() {
        return state.project(ProjectState.UNADDRESSED)
                .status()
                .map(ProjectStatus::rejections)
                .orElse(List.of());
    }

    /** Asks a known project for a settled epoch, and returns the revision that it will cover. */
    public long settle(String project) throws IOException {
        return projects.await(project, ProjectCommand.Settle::new).revision();
    }

    /** The results of a known project's epoch, or of its current one. */
    public EpochResults results(String project, OptionalInt epoch) throws IOException {
        ProjectState current =
                journal.replay(project, org.apache.pekko.serialization.SerializationExtension.get(system));
        try {
            return fitter.results(current, epoch);
        } catch (DamagedFileException e) {
            metrics.damaged(1);
            projects.tell(project, new ProjectCommand.Inspect());
            throw new IOException(Damage.explain(current, e), e);
        }
    }

    @Override
    public void close() {
        started.close();
    }
}
