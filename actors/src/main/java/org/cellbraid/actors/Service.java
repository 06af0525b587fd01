package org.cellbraid.actors;

import com.typesafe.config.Config;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.cellbraid.actors.ingestion.Ingestion;
import org.cellbraid.actors.ingestion.Reception;
import org.cellbraid.actors.ingestion.SampleStorer;
import org.cellbraid.actors.ingestion.Uploads;
import org.cellbraid.actors.kafka.KafkaAccess;
import org.cellbraid.actors.kafka.NoticeSender;
import org.cellbraid.actors.kafka.SampleLog;
import org.cellbraid.actors.projects.EpochResults;
import org.cellbraid.actors.projects.Fitter;
import org.cellbraid.actors.projects.LocalProjects;
import org.cellbraid.actors.projects.Project;
import org.cellbraid.actors.projects.ProjectClient;
import org.cellbraid.actors.store.Folders;
import org.cellbraid.actors.store.Journal;
import org.cellbraid.actors.store.ProjectFiles;
import org.cellbraid.actors.store.StateFolder;
import org.cellbraid.actors.workers.JobBoard;
import org.cellbraid.actors.workers.Worker;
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
    private static final Duration WAKE_EVERY = Duration.ofSeconds(30);

    /** @param ownsBroker whether the broker is this process's own, so that stored records are deleted from it */
    public record Setup(
            StateFolder state, KafkaAccess kafka, boolean ownsBroker, Optional<Path> dataRoot, Config config) {}

    private final StateFolder state;
    private final Journal journal;
    private final SampleLog log;
    private final NoticeSender notices;
    private final ActorSystem<Void> system;
    private final Fitter fitter;
    private final ProjectClient projects;
    private final AtomicBoolean consuming = new AtomicBoolean();

    public Service(Setup setup, MeterRegistry registry) throws IOException {
        state = setup.state();
        Folders.delete(state.scratch());
        journal = new Journal(state);
        log = new SampleLog(setup.kafka());
        notices = new NoticeSender(setup.kafka(), journal, registry);
        Config config = journal.config().withFallback(setup.config());
        system = ActorSystem.create(Behaviors.empty(), "cellbraid", config);

        ServiceMetrics metrics = new ServiceMetrics(registry);
        ProjectFiles files = new ProjectFiles(state);
        for (JobKind kind : JobKind.values()) {
            spawn(Worker.create(kind, state, metrics), kind.name().toLowerCase(Locale.ROOT) + "-worker");
        }
        fitter = new Fitter(files, spawn(JobBoard.create(metrics), "jobs"), metrics);
        projects = new ProjectClient(
                spawn(
                        LocalProjects.create(new Project.Parts(Timing.of(config), files, fitter, notices, metrics)),
                        "projects"),
                system);
        Uploads uploads = new Uploads(state.uploads(), config.getDuration("cellbraid.uploads.expiry"));
        Reception reception = new Reception(
                uploads, new SampleStorer(uploads, setup.dataRoot(), files, metrics), projects, journal, metrics);
        spawn(
                Ingestion.create(new Ingestion.Parts(
                        setup.kafka(), log, setup.ownsBroker(), reception, uploads, metrics, consuming)),
                "ingestion");

        // A status file may be older than the journal after a crash, so at the start every project looks for itself.
        journal.projects().forEach(projects::wake);
        system.scheduler()
                .scheduleWithFixedDelay(
                        WAKE_EVERY,
                        WAKE_EVERY,
                        this::wakeBusyProjects,
                        system.dispatchers().lookup(DispatcherSelector.fromConfig("cellbraid.dispatchers.io")));
    }

    private <T> ActorRef<T> spawn(Behavior<T> behavior, String name) {
        return system.systemActorOf(behavior, name, Props.empty());
    }

    private void wakeBusyProjects() {
        try {
            state.statuses().stream()
                    .filter(ProjectStatus::busy)
                    .map(ProjectStatus::name)
                    .forEach(projects::wake);
        } catch (UncheckedIOException e) {
            LOG.warn("The projects could not be listed: {}", e.getMessage());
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
        return consuming.get();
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
        return Request.isProjectName(name) ? state.project(name).status() : Optional.empty();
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
        return fitter.results(projects.await(project, ProjectCommand.GetState::new), epoch);
    }

    @Override
    public void close() throws java.sql.SQLException {
        system.terminate();
        system.getWhenTerminated().toCompletableFuture().join();
        notices.close();
        log.close();
        journal.close();
    }
}
