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
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.pekko.http.javadsl.model.ContentTypes;
import org.apache.pekko.http.javadsl.model.HttpEntities;
import org.apache.pekko.http.javadsl.model.HttpResponse;
import org.apache.pekko.http.javadsl.model.MediaTypes;
import org.apache.pekko.http.javadsl.model.StatusCode;
import org.apache.pekko.http.javadsl.model.StatusCodes;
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
import org.cellbraid.messages.status.ProjectStatus;
import org.cellbraid.ops.results.Results;
import org.cellbraid.solvers.input.BadInputException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The JSON API under {@code /api}. A failure is answered as {@code {"error": "..."}}. */
final class Api extends AllDirectives {
    private static final Logger LOG = LoggerFactory.getLogger(Api.class);

    private final Service service;

    Api(Service service) {
        this.service = service;
    }

    Route routes() {
        return concat(
                path("ingestion", () -> get(() -> answer("io", () -> json(service.ingestion())))),
                path(
                        "projects",
                        () -> get(() -> answer(
                                "io",
                                () -> json(Map.of(
                                        "projects",
                                        service.projects(),
                                        "rejections",
                                        service.unaddressedRejections()))))),
                pathPrefix(PathMatchers.segment("projects").slash(PathMatchers.segment()), this::project));
    }

    private Route project(String name) {
        return concat(
                pathEnd(() -> get(() -> ofProject(name, "io", status -> json(status)))),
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

    private HttpResponse export(String project, OptionalInt epoch) throws IOException {
        EpochResults results = service.results(project, epoch);
        Path folder = Files.createTempDirectory(
                Files.createDirectories(service.state().scratch()), "export");
        try {
            Results.write(results.alignment(), results.epoch()::seconds, results.origin(), true, folder);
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
            return status.isPresent()
                    ? answer.of(status.get())
                    : error(StatusCodes.NOT_FOUND, "there is no project named '" + name + "'");
        });
    }

    private Route answer(String dispatcher, Callable<HttpResponse> work) {
        return completeWithFuture(Tasks.start(Tasks.dispatcher(service.system(), dispatcher), work)
                .exceptionally(failure -> {
                    if (Tasks.cause(failure) instanceof BadInputException) {
                        return error(StatusCodes.CONFLICT, Tasks.describe(failure));
                    }
                    LOG.warn("A request failed", failure);
                    return error(StatusCodes.INTERNAL_SERVER_ERROR, Tasks.describe(failure));
                }));
    }

    private static HttpResponse json(Object value) {
        return HttpResponse.create().withEntity(ContentTypes.APPLICATION_JSON, Json.write(value));
    }

    private static HttpResponse error(StatusCode status, String message) {
        return json(Map.of("error", message)).withStatus(status);
    }
}
