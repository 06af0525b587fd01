package org.cellbraid.messages.project;

import java.util.List;
import org.cellbraid.messages.kafka.Json;
import org.cellbraid.messages.kafka.Notice;

/**
 * The notices that a project's events call for.
 *
 * @param unsent those that Kafka may not have yet
 * @param sent how many came before those
 */
public record Outbox(List<Notice> unsent, long sent) {
    static final Outbox EMPTY = new Outbox(List.of(), 0);

    public long total() {
        return sent + unsent.size();
    }

    Outbox after(ProjectEvent event, String project, Holdings holdings) {
        if (event instanceof ProjectEvent.Answer answer) {
            return plus(answer.receipt());
        }
        if (event instanceof ProjectEvent.Placed placed) {
            return plus(placed.notice());
        }
        if (event instanceof ProjectEvent.Published published) {
            return plus(announcement(project, published.epoch(), holdings));
        }
        if (event instanceof ProjectEvent.Failed failed && failed.revision() == holdings.revision()) {
            return plus(new Notice.FitFailed(Json.VERSION, project, failed.reason(), failed.time()));
        }
        if (event instanceof ProjectEvent.NoticesSent confirmed && confirmed.total() > sent) {
            return new Outbox(Lists.latest(unsent, (int) (total() - confirmed.total())), confirmed.total());
        }
        return this;
    }

    private Outbox plus(Notice notice) {
        return new Outbox(Lists.plus(unsent, List.of(notice)), sent);
    }

    private static Notice announcement(String project, Epoch epoch, Holdings holdings) {
        return new Notice.EpochPublished(
                Json.VERSION,
                project,
                epoch.number(),
                epoch.settled(),
                epoch.figures().verdict(),
                epoch.figures().cells(),
                holdings.samplesIn(epoch).stream()
                        .map(StoredSample::name)
                        .distinct()
                        .toList(),
                epoch.figures().publishedAt());
    }
}
