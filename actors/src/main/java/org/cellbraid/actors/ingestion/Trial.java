package org.cellbraid.actors.ingestion;

import com.typesafe.config.Config;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import org.cellbraid.actors.Fault;
import org.cellbraid.actors.Tasks;
import org.cellbraid.actors.Watchdog;
import org.cellbraid.messages.kafka.Request;
import org.cellbraid.messages.project.Intent;
import org.cellbraid.messages.project.Standing;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Loads a sample so that it cannot harm the service. Its own failures are counted on disk, across restarts, and after
 * a few it is set aside. An outage is thrown and not counted, and neither is a kill.
 */
public final class Trial {
    private static final Logger LOG = LoggerFactory.getLogger(Trial.class);

    /** @param stored absent unless the intent is to submit */
    record Verdict(Intent intent, Optional<SampleStorer.Stored> stored) {}

    private final SampleStorer storer;
    private final Watchdog watchdog;
    private final Duration timeLimit;
    private final int attempts;

    public Trial(SampleStorer storer, Watchdog watchdog, Config config) {
        this.storer = storer;
        this.watchdog = watchdog;
        timeLimit = config.getDuration("cellbraid.samples.time-limit");
        attempts = Math.max(1, config.getInt("cellbraid.samples.attempts"));
    }

    Verdict load(Request request, Standing project) throws IOException, InterruptedException {
        Uploads uploads = storer.uploads();
        List<String> failures = uploads.failures(request.id());
        while (failures.size() < attempts) {
            try {
                SampleStorer.Stored stored = watchdog.run(() -> storer.store(request, project), timeLimit);
                return new Verdict(new Intent.Submit(stored.samples(), stored.settings()), Optional.of(stored));
            } catch (ExecutionException e) {
                Fault fault = Fault.of(e);
                if (fault == Fault.OUTAGE) {
                    throw new IOException(Tasks.describe(e), e);
                }
                if (fault == Fault.INPUT) {
                    return new Verdict(new Intent.Reject(Tasks.brief(Tasks.describe(e)), false), Optional.empty());
                }
                failures = uploads.countFailure(request.id(), Tasks.describe(e));
                LOG.atWarn()
                        .addKeyValue("project", request.project())
                        .addKeyValue("sample", request.sample())
                        .setCause(e.getCause())
                        .log("Loading failed, attempt {} of {}", failures.size(), attempts);
            }
        }
        uploads.keep(request, storer.projectFiles().folder(request.project()).setAside(request.id()));
        return new Verdict(new Intent.SetAside(failures.get(failures.size() - 1)), Optional.empty());
    }

    /** The request that was set aside under one id, ready to be loaded under another. */
    Request restore(String project, String setAside, String id) throws IOException {
        return storer.uploads().restore(storer.projectFiles().folder(project).setAside(setAside), id);
    }
}
