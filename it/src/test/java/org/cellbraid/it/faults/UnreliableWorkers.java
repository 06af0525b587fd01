package org.cellbraid.it.faults;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.apache.pekko.actor.typed.Props;
import org.cellbraid.actors.ServiceMetrics;
import org.cellbraid.actors.Watchdog;
import org.cellbraid.actors.workers.Worker;
import org.cellbraid.ops.server.Configuration;
import org.cellbraid.ops.server.Server;
import org.cellbraid.solvers.jobs.JobKind;

/** The service, with one more worker of each kind that throws, or hangs and ignores interrupts. It takes serve's options. */
final class UnreliableWorkers {
    private UnreliableWorkers() {}

    static void replaceLauncher(ProcessBuilder command) {
        List<String> words = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-modules",
                "jdk.incubator.vector",
                "-cp",
                System.getProperty("java.class.path"),
                UnreliableWorkers.class.getName()));
        words.addAll(command.command());
        command.command(words);
    }

    public static void main(String[] arguments) throws IOException {
        List<String> words = List.of(arguments);
        UnaryOperator<String> option = name -> words.get(words.indexOf(name) + 1);
        Server server = new Server(new Server.Options(
                Path.of(option.apply("--state")),
                Optional.of(option.apply("--kafka")),
                0,
                Integer.parseInt(option.apply("--http-port")),
                Optional.empty(),
                Optional.empty(),
                Configuration.load(Optional.of(Path.of(option.apply("--config"))))));
        AtomicInteger jobs = new AtomicInteger();
        Worker.Parts parts = new Worker.Parts(
                run -> misbehave(jobs.getAndIncrement()),
                new Watchdog(),
                new ServiceMetrics(new SimpleMeterRegistry()));
        for (JobKind kind : JobKind.values()) {
            server.service().system().systemActorOf(Worker.create(kind, parts), "unreliable-" + kind, Props.empty());
        }
    }

    private static void misbehave(int job) {
        if (job % Form.of(1000, 10) == 0) {
            new Semaphore(0).acquireUninterruptibly();
        }
        if (job % 2 == 0) {
            throw new OutOfMemoryError("as the test planned");
        }
        throw new IllegalStateException("a worker threw");
    }
}
