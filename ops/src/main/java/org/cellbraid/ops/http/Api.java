package org.cellbraid.ops.http;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.pekko.http.javadsl.model.ContentTypes;
import org.apache.pekko.http.javadsl.model.HttpEntities;
import org.apache.pekko.http.javadsl.model.HttpResponse;
import org.apache.pekko.http.javadsl.model.MediaTypes;
import org.apache.pekko.http.javadsl.model.StatusCode;
import org.apache.pekko.http.javadsl.model.StatusCodes;
import org.apache.pekko.http.javadsl.model.headers.ContentDisposition;
import org.apache.pekko.http.javadsl.model.headers.ContentDispositionTypes;
import org.apache.pekko.http.javadsl.server.AllDirectives;
import org.apache.pekko.http.javadsl.server.PathMatchers;
import org.apache.pekko.http.javadsl.server.Route;
import org.apache.pekko.http.javadsl.unmarshalling.StringUnmarshallers;
import org.apache.pekko.stream.javadsl.StreamConverters;
import org.cellbraid.actors.Service;
import org.cellbraid.actors.Tasks;
import org.cellbraid.actors.projects.EpochResults;
import org.cellbraid.actors.store.Folders;
import org.cellbraid.messages.kafka.Json;
import org.cellbraid.messages.kafka.Notice;
import org.cellbraid.messages.status.ProjectStatus;
import org.cellbraid.ops.monitoring.Health;
import org.cellbraid.ops.monitoring.Monitor;
import org.cellbraid.ops.results.EpochMaps;
import org.cellbraid.ops.results.Results;
import org.cellbraid.solvers.input.BadInputException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The JSON API under {@code /api}. A failure is answered as {@code {"error": "..."}}. */
final class Api extends AllDirectives {
    private static final Logger LOG = LoggerFactory.getLogger(Api.class);

    private final Service service;
    private final Monitor monitor;
    private final EpochMaps maps;
    private final Views views;

    Api(Service service, Monitor monitor) {
        this.service = service;
        this.monitor = monitor;
        maps = new EpochMaps(service.state());
        views = new Views(service, maps);
    }

    Route routes() {
        return concat(
                path("ingestion", () -> get(() -> answer("io", () -> json(service.ingestion())))),
                path("activity", () -> get(() -> answer("io", () -> json(Map.of("intervals", monitor.activity()))))),
                path("projects", () -> get(() -> encodeResponse(() -> answer("io", () -> json(overview()))))),
                pathPrefix(PathMatchers.segment("projects").slash(PathMatchers.segment()), this::project));
    }

    record Overview(Health health, List<ProjectStatus> projects, List<Notice.Receipt> rejections) {}

    private Overview overview() {
        List<ProjectStatus> projects = service.projects();
        return new Overview(monitor.health(projects), projects, service.unaddressedRejections());
    }

    private Route project(String name) {
        return concat(
                pathEnd(() -> get(() -> ofProject(name, "io", status -> json(status)))),
                path("view", () -> get(() -> withoutRequestTimeout(() -> encodeResponse(() -> view(name))))),
                path(
                        "settle",
                        () -> post(() ->
                                ofProject(name, "io", status -> json(Map.of("revision", service.settle(name)))))),
                path(
                        "export",
                        () -> get(() -> parameterOptional(
                                StringUnmarshallers.INTEGER,
                                "epoch",
                                epoch -> withoutRequestTimeout(() -> ofProject(
                                        name,
                                        "exports",
                                        status -> export(
                                                name, epoch.map(OptionalInt::of).orElseGet(OptionalInt::empty))))))));
    }

    /** It holds no thread while it waits, since a large project's view takes a while and many pages may ask for it. */
    private Route view(String name) {
        return answer(start("io", () -> service.project(name))
                .thenCompose(status -> status.map(known -> views.of(known).thenApply(Api::jsonBytes))
                        .orElseGet(() -> CompletableFuture.completedFuture(unknown(name)))));
    }

    private HttpResponse export(String project, OptionalInt epoch) throws IOException {
        EpochResults results = service.results(project, epoch);
        Path folder = Files.createTempDirectory(
                Files.createDirectories(service.state().scratch()), "export");
        try {
            Results.write(results, maps, folder);
            List<Path> files = Folders.list(folder);
            Path archive = folder.resolve("result.zip");
            try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(archive)))) {
                // Compressing would take several times as long as writing the result did.
                zip.setLevel(Deflater.NO_COMPRESSION);
                for (Path file : files) {
                    zip.putNextEntry(new ZipEntry(file.getFileName().toString()));
                    Files.copy(file, zip);
                }
            }
            // The open stream outlives the file's name.
            InputStream bytes = Files.newInputStream(archive);
            return HttpResponse.create()
                    .addHeader(ContentDisposition.create(
                            ContentDispositionTypes.ATTACHMENT,
                            Map.of(
                                    "filename",
                                    project + "-epoch-" + results.epoch().number() + ".zip")))
                    .withEntity(HttpEntities.create(
                            MediaTypes.APPLICATION_ZIP.toContentType(),
                            Files.size(archive),
                            StreamConverters.fromInputStream(() -> bytes, 1 << 18)));
        } finally {
            Folders.delete(folder);
        }
    }

    @FunctionalInterface
    private interface ProjectAnswer {
        HttpResponse of(ProjectStatus status) throws IOException;
    }

    private Route ofProject(String name, String dispatcher, ProjectAnswer answer) {
        return answer(dispatcher, () -> {
            Optional<ProjectStatus> status = service.project(name);
            return status.isPresent() ? answer.of(status.get()) : unknown(name);
        });
    }

    private Route answer(String dispatcher, Callable<HttpResponse> work) {
        return answer(start(dispatcher, work));
    }

    private <T> CompletableFuture<T> start(String dispatcher, Callable<T> work) {
        return Tasks.start(Tasks.dispatcher(service.system(), dispatcher), work);
    }

    private Route answer(CompletableFuture<HttpResponse> response) {
        return completeWithFuture(response.exceptionally(failure -> {
            if (Tasks.cause(failure) instanceof BadInputException) {
                return error(StatusCodes.CONFLICT, Tasks.describe(failure));
            }
            LOG.warn("A request failed", failure);
            return error(StatusCodes.INTERNAL_SERVER_ERROR, Tasks.describe(failure));
        }));
    }

    private static HttpResponse json(Object value) {
        return jsonBytes(Json.write(value));
    }

    private static HttpResponse jsonBytes(byte[] json) {
        return HttpResponse.create().withEntity(ContentTypes.APPLICATION_JSON, json);
    }

    private static HttpResponse unknown(String name) {
        return error(StatusCodes.NOT_FOUND, "there is no project named '" + name + "'");
    }

    private static HttpResponse error(StatusCode status, String message) {
        return json(Map.of("error", message)).withStatus(status);
    }
}
