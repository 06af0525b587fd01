package org.cellbraid.actors;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.cluster.Cluster;
import org.apache.pekko.serialization.SerializationExtension;
import org.cellbraid.actors.cluster.Node;
import org.cellbraid.actors.cluster.ShardedProjects;
import org.cellbraid.actors.ingestion.HeapBudget;
import org.cellbraid.actors.ingestion.Ingestion;
import org.cellbraid.actors.ingestion.Reception;
import org.cellbraid.actors.ingestion.SampleStorer;
import org.cellbraid.actors.ingestion.SampleStreams;
import org.cellbraid.actors.ingestion.Trial;
import org.cellbraid.actors.ingestion.Upkeep;
import org.cellbraid.actors.ingestion.Uploads;
import org.cellbraid.actors.kafka.KafkaAccess;
import org.cellbraid.actors.kafka.NoticeSender;
import org.cellbraid.actors.kafka.SampleLog;
import org.cellbraid.actors.projects.Fitter;
import org.cellbraid.actors.projects.LocalProjects;
import org.cellbraid.actors.projects.Project;
import org.cellbraid.actors.projects.ProjectClient;
import org.cellbraid.actors.projects.ResultReader;
import org.cellbraid.actors.store.Disk;
import org.cellbraid.actors.store.Journal;
import org.cellbraid.actors.store.ProjectFiles;
import org.cellbraid.actors.store.StateFolder;
import org.cellbraid.actors.workers.JobBoard;
import org.cellbraid.actors.workers.Worker;
import org.cellbraid.messages.project.ProjectCommand;
import org.cellbraid.solvers.jobs.JobKind;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts the actors, ties them together and stops them. */
public final class Service implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Service.class);
    private static final Duration REVIEW_EVERY = Duration.ofSeconds(10);

    /** @param ownsBroker whether the broker is this process's own, so that stored records are deleted from it */
    public record Setup(
            StateFolder state, KafkaAccess kafka, boolean ownsBroker, Optional<Path> dataRoot, Config config) {}

    private final Setup setup;
    private final Optional<Node> node;
    private final Disk disk;
    private final ServiceMetrics metrics;
    private final Journal journal;
    private final SampleLog log;
    private final ActorSystem<Void> system;
    private final ProjectDirectory projects;
    private final ResultReader results;
    private final Started started = new Started();
    private final AtomicBoolean consuming = new AtomicBoolean();

    public Service(Setup setup, MeterRegistry registry) throws IOException {
        this.setup = setup;
        node = Node.of(setup.config());
        disk = Disk.of(setup.state(), setup.config());
        metrics = new ServiceMetrics(registry);
        metrics.watch(disk);
        try {
            journal = started.add(new Journal(setup.state(), setup.config()));
            setup.state().clearScratch(node.isPresent());
            log = started.add(new SampleLog(setup.kafka()));
            NoticeSender notices = started.add(new NoticeSender(setup.kafka(), journal, registry));
            Watchdog watchdog = started.add(new Watchdog());
            system = startSystem();

            ProjectFiles files = new ProjectFiles(setup.state());
            Fitter fitter = new Fitter(files, startWorkers(files, watchdog), metrics);
            ProjectClient client = startProjects(
                    new Project.Parts(Timing.of(setup.config()), files, fitter, notices, disk, watchdog, metrics));
            projects = new ProjectDirectory(setup.state(), journal, client);
            results = new ResultReader(
                    project -> journal.replay(project, SerializationExtension.get(system)), fitter, project -> {
                        metrics.damaged(1);
                        client.tell(project, new ProjectCommand.Inspect());
                    });

            Behavior<Ingestion.Command> ingestion = ingestion(files, watchdog, client);
            Runnable begin = () -> {
                spawn(ingestion, "ingestion");
                Tasks.every(
                        system,
                        REVIEW_EVERY,
                        projects::wakeUnfinished,
                        failure -> LOG.warn("The projects could not be listed: {}", Tasks.describe(failure)));
            };
            // A node that has not joined would hold partitions without reaching their projects.
            node.ifPresentOrElse(member -> Cluster.get(system).registerOnMemberUp(begin), begin);
        } catch (IOException | RuntimeException e) {
            started.close();
            throw e;
        }
    }

    private ActorSystem<Void> startSystem() {
        Config provider =
                node.map(Node::config).orElseGet(() -> ConfigFactory.parseMap(Map.of("pekko.actor.provider", "local")));
        ActorSystem<Void> actors = ActorSystem.create(
                Behaviors.empty(),
                Node.SYSTEM,
                provider.withFallback(journal.config()).withFallback(setup.config()));
        started.add(() -> {
            actors.terminate();
            actors.getWhenTerminated().toCompletableFuture().get(1, TimeUnit.MINUTES);
        });
        return actors;
    }

    private ActorRef<JobBoard.Command> startWorkers(ProjectFiles files, Watchdog watchdog) {
        Worker.Parts parts = new Worker.Parts(
                run -> run.ticket().execute(files.folder(run.project()).arrays()), watchdog, metrics);
        for (JobKind kind : JobKind.values()) {
            spawn(Worker.create(kind, parts), kind.name().toLowerCase(Locale.ROOT) + "-worker");
        }
        return spawn(JobBoard.create(metrics), "jobs");
    }

    private ProjectClient startProjects(Project.Parts parts) {
        return new ProjectClient(
                node.isPresent()
                        ? ShardedProjects.start(system, node.get().address(), parts)
                        : spawn(LocalProjects.create(parts), "projects"),
                system);
    }

    private Behavior<Ingestion.Command> ingestion(ProjectFiles files, Watchdog watchdog, ProjectClient client) {
        Config config = setup.config();
        Uploads uploads = new Uploads(setup.state().uploads(), config.getDuration("cellbraid.uploads.expiry"));
        SampleStorer storer = new SampleStorer(uploads, setup.dataRoot(), files, disk, new HeapBudget(), metrics);
        Reception reception = new Reception(uploads, new Trial(storer, watchdog, config), client, journal, disk);
        boolean deletesStored = setup.ownsBroker() || config.getBoolean("cellbraid.kafka.delete-stored");
        return Ingestion.create(new Ingestion.Parts(
                new SampleStreams(setup.kafka(), node.map(Node::address), reception, metrics),
                new Upkeep(log, uploads, deletesStored, metrics),
                metrics,
                consuming));
    }

    private <T> ActorRef<T> spawn(Behavior<T> behavior, String name) {
        return system.systemActorOf(behavior, name, Props.empty());
    }

    public ActorSystem<Void> system() {
        return system;
    }

    public StateFolder state() {
        return setup.state();
    }

    public SampleLog log() {
        return log;
    }

    public ProjectDirectory projects() {
        return projects;
    }

    public ResultReader results() {
        return results;
    }

    /** Whether samples are being read from Kafka. */
    public boolean isConsuming() {
        return consuming.get() && !disk.isFull();
    }

    @Override
    public void close() {
        started.close();
    }
}
