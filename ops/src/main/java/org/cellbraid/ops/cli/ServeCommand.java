package org.cellbraid.ops.cli;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigValueFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.cellbraid.ops.server.Configuration;
import org.cellbraid.ops.server.Server;
import org.cellbraid.solvers.input.BadInputException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Runs the service: takes samples from Kafka and keeps each project's alignment current.")
@SuppressWarnings("NullAway.Init")
final class ServeCommand implements Callable<Integer> {
    @Option(names = "--state", required = true, paramLabel = "DIR", description = "Where everything is kept.")
    private Path state;

    @Option(
            names = "--kafka",
            paramLabel = "HOST:PORT",
            description = "An outside Kafka. Without it a broker runs in this process.")
    private Optional<String> kafka = Optional.empty();

    @Mixin
    private PortOptions ports;

    @Option(
            names = "--http-host",
            paramLabel = "ADDRESS",
            description =
                    "Where HTTP listens (default: 127.0.0.1). Any address but loopback needs a token in CELLBRAID_TOKEN.")
    private Optional<String> httpHost = Optional.empty();

    @Option(names = "--data-root", paramLabel = "DIR", description = "The folder under which records may name files.")
    private Optional<Path> dataRoot = Optional.empty();

    @Option(
            names = "--watch",
            paramLabel = "DIR",
            description = "A drop folder: each PROJECT/SAMPLE/ in it is taken once it holds a file named READY.")
    private Optional<Path> watch = Optional.empty();

    @Option(names = "--config", paramLabel = "FILE", description = "A configuration file.")
    private Optional<Path> config = Optional.empty();

    @Override
    public Integer call() throws IOException {
        if (kafka.isPresent() && ports.kafka.isPresent()) {
            throw new BadInputException("give --kafka or --kafka-port, not both");
        }
        Stream.of(dataRoot, watch)
                .flatMap(Optional::stream)
                .filter(folder -> !Files.isDirectory(folder))
                .forEach(folder -> {
                    throw new BadInputException(folder + " is not a folder");
                });
        Config loaded = Configuration.load(config);
        Server server = start(new Server.Options(
                state,
                kafka,
                ports.kafka.orElse(PortOptions.KAFKA),
                ports.http.orElse(PortOptions.HTTP),
                dataRoot,
                watch,
                httpHost.map(host -> loaded.withValue("cellbraid.http.host", ConfigValueFactory.fromAnyRef(host)))
                        .orElse(loaded)));
        return awaitEnd(server);
    }

    /** Starts a server that stops cleanly when the process is told to end. */
    static Server start(Server.Options options) throws IOException {
        NativeLibraries.load();
        Server server = new Server(options);
        Runtime.getRuntime().addShutdownHook(new Thread(server::close));
        System.out.println("dashboard " + server.address() + "/");
        System.out.println("kafka " + server.kafka().address());
        return server;
    }

    /** The actors end by themselves only on a fatal error, or when the cluster has replaced this node. */
    static int awaitEnd(Server server) {
        server.service().system().getWhenTerminated().toCompletableFuture().join();
        return ExitStatus.FAILED;
    }
}
