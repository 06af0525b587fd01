package org.cellbraid.ops.http;

import static org.cellbraid.ops.http.JsonResponses.error;
import static org.cellbraid.ops.http.JsonResponses.json;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.apache.pekko.http.javadsl.model.HttpResponse;
import org.apache.pekko.http.javadsl.model.StatusCodes;
import org.apache.pekko.http.javadsl.server.AllDirectives;
import org.apache.pekko.http.javadsl.server.PathMatchers;
import org.apache.pekko.http.javadsl.server.Route;
import org.apache.pekko.http.javadsl.unmarshalling.StringUnmarshallers;
import org.cellbraid.actors.Service;
import org.cellbraid.actors.Tasks;
import org.cellbraid.messages.kafka.Notice;
import org.cellbraid.messages.status.ProjectStatus;
import org.cellbraid.ops.monitoring.Health;
import org.cellbraid.ops.monitoring.Monitor;
import org.cellbraid.ops.results.EpochMaps;
import org.cellbraid.solvers.input.BadInputException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The JSON API under {@code /api}.  */
final class Api extends AllDirectives {
    private static final Logger LOG = LoggerFactory.getLogger(Api.class);

    private final Service service;
    private final Monitor monitor;
    private final Exports exports;
    private final Views views;

    Api(Service service, Monitor monitor) {
        this.service = service;
        this.monitor = monitor;
        EpochMaps maps = new EpochMaps(service.state());
        exports = new Exports(service, maps);
        views = new Views(service, maps);
    }

    Route routes() {
        return concat(
                path(
                        "ingestion",
                        () -> get(() -> answer("io", () -> json(service.log().status())))),
                path("activity", () -> get(() -> answer("io", () -> json(Map.of("intervals", monitor.activity()))))),
                path("projects", () -> get(() -> encodeResponse(() -> answer("io", () -> json(overview()))))),
                pathPrefix(PathMatchers.segment("projects").slash(PathMatchers.segment()), this::project));
    }

    record Overview(Health health, List<ProjectStatus> projects, List<Notice.Receipt> rejections) {}

    private Overview overview() {
        List<ProjectStatus> projects = service.projects().statuses();
        return new Overview(
                monitor.health(projects), projects, service.projects().unaddressedRejections());
    }

    private Route project(String name) {
        return concat(
                pathEnd(() -> get(() -> ofProject(name, "io", status -> json(status)))),
                path("view", () -> get(() -> withoutRequestTimeout(() -> encodeResponse(() -> view(name))))),
                path(
                        "settle",
                        () -> post(() -> ofProject(
                                name,
                                "io",
                                status -> json(
                                        Map.of("revision", service.projects().settle(name)))))),
                path(
                        "export",
                        () -> get(() -> parameterOptional(
                                StringUnmarshallers.INTEGER,
                                "epoch",
                                epoch -> withoutRequestTimeout(() -> ofProject(
                                        name,
                                        "exports",
                                        status -> exports.of(
                                                name, epoch.map(OptionalInt::of).orElseGet(OptionalInt::empty))))))));
    }

    /** It holds no thread while it waits, since a large project's view takes a while and many pages may ask for it. */
    private Route view(String name) {
        return answer(start("io", () -> service.projects().status(name))
                .thenCompose(status -> status.map(known -> views.of(known).thenApply(JsonResponses::written))
                        .orElseGet(() -> CompletableFuture.completedFuture(unknown(name)))));
    }

    @FunctionalInterface
    private interface ProjectAnswer {
        HttpResponse of(ProjectStatus status) throws IOException;
    }

    private Route ofProject(String name, String dispatcher, ProjectAnswer answer) {
        return answer(dispatcher, () -> {
            Optional<ProjectStatus> status = service.projects().status(name);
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

    private static HttpResponse unknown(String name) {
        return error(StatusCodes.NOT_FOUND, "there is no project named '" + name + "'");
    }
}
