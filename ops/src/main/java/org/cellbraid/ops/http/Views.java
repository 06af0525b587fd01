package org.cellbraid.ops.http;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import org.cellbraid.actors.Service;
import org.cellbraid.actors.Tasks;
import org.cellbraid.actors.projects.EpochResults;
import org.cellbraid.messages.kafka.Json;
import org.cellbraid.messages.status.ProjectStatus;
import org.cellbraid.ops.results.EpochMaps;
import org.cellbraid.ops.view.ProjectView;
import org.cellbraid.solvers.input.BadInputException;

/** Projects' views as JSON. Making one places every cell, so each is made once, however many pages ask for it. */
final class Views {
    private static final long MOST_BYTES = 64 << 20;

    private record Key(String project, int epoch, long revision) {}

    private final AsyncCache<Key, byte[]> made = Caffeine.newBuilder()
            .maximumWeight(MOST_BYTES)
            .weigher((Key key, byte[] json) -> json.length)
            .expireAfterAccess(Duration.ofHours(1))
            .buildAsync();
    private final Service service;
    private final EpochMaps maps;

    Views(Service service, EpochMaps maps) {
        this.service = service;
        this.maps = maps;
    }

    CompletableFuture<byte[]> of(ProjectStatus status) {
        return status.currentEpoch()
                .map(epoch -> made.get(
                        new Key(status.name(), epoch.number(), status.revision()),
                        (key, unused) -> make(key.project())))
                .orElseGet(() -> CompletableFuture.failedFuture(
                        new BadInputException("project " + status.name() + " has no epoch yet: " + status.detail())));
    }

    private CompletableFuture<byte[]> make(String project) {
        return Tasks.start(Tasks.dispatcher(service.system(), "exports"), () -> {
            EpochResults results = service.results().read(project, OptionalInt.empty());
            return Json.write(ProjectView.of(results.alignment(), results.origin(), maps.of(results)));
        });
    }
}
