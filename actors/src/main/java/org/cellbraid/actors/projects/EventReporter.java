package org.cellbraid.actors.projects;

import java.util.List;
import org.cellbraid.actors.ServiceMetrics;
import org.cellbraid.messages.kafka.Notice;
import org.cellbraid.messages.project.Epoch;
import org.cellbraid.messages.project.Intent;
import org.cellbraid.messages.project.ProjectEvent;
import org.cellbraid.messages.project.ProjectState;
import org.cellbraid.messages.project.StoredSample;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import org.slf4j.spi.LoggingEventBuilder;

/** Logs and counts a project's events, once they are stored. */
record EventReporter(ServiceMetrics metrics) {
    private static final Logger LOG = LoggerFactory.getLogger(Project.class);

    void report(ProjectState before, ProjectEvent event) {
        if (event instanceof ProjectEvent.Answer answer) {
            onAnswer(before, answer);
        } else if (event instanceof ProjectEvent.Placed placed) {
            reached("placed", before.samples(), placed.sampleFiles());
            log(Level.INFO, before)
                    .addKeyValue("sample", placed.notice().sample())
                    .addKeyValue("epoch", placed.notice().epoch())
                    .log("Placed a sample");
        } else if (event instanceof ProjectEvent.Published published) {
            onEpoch(before, published.epoch());
        } else if (event instanceof ProjectEvent.Discarded discarded) {
            metrics.damaged(1);
            log(Level.ERROR, before)
                    .addKeyValue("epoch", discarded.epoch())
                    .log("Discarded an epoch: {}", discarded.reason());
        } else if (event instanceof ProjectEvent.Failed failed) {
            metrics.fitFailed(1);
            log(Level.WARN, before).log("A fit failed: {}", failed.reason());
        }
    }

    private void onAnswer(ProjectState before, ProjectEvent.Answer answer) {
        Notice.Receipt receipt = answer.receipt();
        LoggingEventBuilder log = log(answer instanceof ProjectEvent.SetAside ? Level.ERROR : Level.INFO, before)
                .addKeyValue("sample", receipt.sample());
        if (answer instanceof ProjectEvent.Accepted accepted) {
            accepted.samples().forEach(metrics::stored);
            log.log(accepted.samples().isEmpty() ? "Changed the settings" : "Stored a sample");
        } else if (answer instanceof ProjectEvent.Retracted) {
            log.log("Retracted a sample");
        } else if (answer instanceof ProjectEvent.SetAside) {
            log.log("A request was {}", receipt.reason());
        } else {
            log.log("Answered {} {}", receipt.outcome().label(), receipt.reason());
        }
    }

    /** Counts a rejection once, however often its request is delivered. */
    void reportRejection(ProjectState before, Intent intent, Notice.Receipt receipt) {
        if (receipt.outcome() == Notice.Outcome.REJECTED
                && !before.answers().receipts().containsKey(receipt.id())) {
            metrics.rejected(kindOf(intent), 1);
        }
    }

    private static ServiceMetrics.Rejection kindOf(Intent intent) {
        if (intent instanceof Intent.Reject reject) {
            return reject.malformed() ? ServiceMetrics.Rejection.MALFORMED : ServiceMetrics.Rejection.INPUT;
        }
        return intent instanceof Intent.SetAside ? ServiceMetrics.Rejection.FAULT : ServiceMetrics.Rejection.CONFLICT;
    }

    private void onEpoch(ProjectState before, Epoch epoch) {
        if (epoch.settled()) {
            reached(
                    "settled",
                    before.fits()
                            .lastSettled()
                            .map(before.holdings()::samplesAfter)
                            .orElse(before.samples()),
                    epoch.sampleFiles());
        }
        log(Level.INFO, before)
                .addKeyValue("epoch", epoch.number())
                .log(
                        "Published a {} epoch: {}",
                        epoch.settled() ? "settled" : "provisional",
                        epoch.figures().verdict());
    }

    private void reached(String milestone, List<StoredSample> waiting, List<String> files) {
        waiting.stream()
                .filter(sample -> files.contains(sample.file()))
                .forEach(sample -> metrics.reached(milestone, sample));
    }

    private static LoggingEventBuilder log(Level level, ProjectState state) {
        return LOG.atLevel(level).addKeyValue("project", state.name());
    }
}
