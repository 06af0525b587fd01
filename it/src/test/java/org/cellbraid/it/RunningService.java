package org.cellbraid.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.cellbraid.actors.kafka.KafkaAccess;
import org.cellbraid.ops.client.ApiClient;

/** {@code cellbraid serve} as a process of its own, with its broker, on free loopback ports. */
public final class RunningService implements AutoCloseable {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public final int kafkaPort = freePort();
    public final int httpPort = freePort();
    public final Path state;
    public final Path log;

    private final List<Object> options;
    private final Consumer<ProcessBuilder> adjustment;
    private Process process;

    /** Keeps its state and its log in the folder. With {@code --kafka} among the options it starts no broker. */
    public RunningService(Path folder, Object... options) {
        this(folder.resolve("state"), folder.resolve("serve.log"), command -> {}, List.of(options));
        start();
    }

    private RunningService(Path state, Path log, Consumer<ProcessBuilder> adjustment, List<Object> options) {
        this.state = state;
        this.log = log;
        this.adjustment = adjustment;
        this.options = options;
    }

    /** One that is not started yet, and whose command or environment is adjusted at each launch. */
    public static RunningService prepared(
            Path state, Path log, Consumer<ProcessBuilder> adjustment, Object... options) {
        return new RunningService(state, log, adjustment, List.of(options));
    }

    public static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Starts the process, again if it was stopped, and waits until it is consuming. */
    public void start() {
        launch();
        awaitReady();
    }

    public void awaitReady() {
        await().atMost(Duration.ofMinutes(3))
                .ignoreExceptions()
                .failFast(() -> assertThat(process.isAlive())
                        .as(() -> "the service runs; it said:\n" + logText())
                        .isTrue())
                .until(() -> get("/readyz").statusCode() == 200);
    }

    /** Starts the process without waiting for it. */
    public void launch() {
        try {
            List<Object> broker = options.contains("--kafka") ? List.of() : List.of("--kafka-port", kafkaPort);
            ProcessBuilder command = Cli.command("serve", "--state", state, "--http-port", httpPort, broker, options)
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
            adjustment.accept(command);
            process = command.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Process process() {
        return process;
    }

    public String logText() {
        try {
            return Files.readString(log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The sum of the series whose lines start with this text. */
    public double metric(String prefix) throws IOException, InterruptedException {
        return get("/metrics")
                .body()
                .lines()
                .filter(line -> line.startsWith(prefix))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    public String kafka() {
        return options.contains("--kafka")
                ? options.get(options.indexOf("--kafka") + 1).toString()
                : "127.0.0.1:" + kafkaPort;
    }

    public KafkaAccess access() {
        return new KafkaAccess(kafka(), Map.of());
    }

    public URI url() {
        return URI.create("http://127.0.0.1:" + httpPort);
    }

    public ApiClient api() {
        return new ApiClient(url());
    }

    public HttpResponse<String> get(String path) throws IOException, InterruptedException {
        return HTTP.send(
                HttpRequest.newBuilder(url().resolve(path))
                        .timeout(Duration.ofSeconds(60))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    public Cli.Run submit(String project, Object... arguments) {
        return Cli.run("submit", "--kafka", kafka(), "--project", project, List.of(arguments));
    }

    public Cli.Run export(String project, Path out, Object... arguments) {
        return Cli.run("export", "--server", url(), "--project", project, "--out", out, List.of(arguments));
    }

    /** As {@code kill -9} does. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    /** As SIGTERM does. */
    public void stop() {
        process.destroy();
        process.onExit().orTimeout(2, TimeUnit.MINUTES).join();
    }

    @Override
    public void close() {
        if (process != null) {
            kill();
        }
    }
}
