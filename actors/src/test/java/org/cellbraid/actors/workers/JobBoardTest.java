package org.cellbraid.actors.workers;

import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.ConfigFactory;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.pekko.actor.testkit.typed.javadsl.ActorTestKit;
import org.apache.pekko.actor.typed.ActorRef;
import org.cellbraid.actors.ServiceMetrics;
import org.cellbraid.actors.Watchdog;
import org.cellbraid.messages.workers.WorkerCommand;
import org.cellbraid.solvers.jobs.JobKind;
import org.cellbraid.solvers.jobs.JobTicket;
import org.cellbraid.solvers.parallel.Parallel;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class JobBoardTest {
    private final ActorTestKit actors =
            ActorTestKit.create(ConfigFactory.load(ConfigFactory.parseResources("cellbraid.conf")));
    private final ServiceMetrics metrics = new ServiceMetrics(new SimpleMeterRegistry());
    private final Watchdog watchdog = new Watchdog();

    @AfterEach
    void stop() {
        actors.shutdownTestKit();
        watchdog.close();
    }

    @Test
    void aProjectWithManyEndlessJobsDoesNotHoldUpAnother() throws Exception {
        CompletableFuture<Boolean> released = new CompletableFuture<>();
        Consumer<WorkerCommand.Run> execution = run -> {
            if (run.project().equals("large")) {
                released.join();
            }
        };
        actors.spawn(Worker.create(JobKind.TRANSPORT, new Worker.Parts(execution, watchdog, metrics)));
        ActorRef<JobBoard.Command> board = actors.spawn(JobBoard.create(metrics));

        List<Future<?>> large = Stream.<Future<?>>generate(() -> submit(board, "large"))
                .limit(10L * Parallel.cores())
                .toList();
        for (int job = 0; job < 5; job++) {
            submit(board, "small").get(2, TimeUnit.MINUTES);
        }
        assertThat(large).noneMatch(Future::isDone);

        released.complete(true);
        for (Future<?> job : large) {
            job.get(2, TimeUnit.MINUTES);
        }
    }

    private static Future<?> submit(ActorRef<JobBoard.Command> board, String project) {
        return JobBoard.submit(
                board,
                project,
                new JobTicket(JobKind.TRANSPORT, "", UUID.randomUUID().toString()));
    }
}
