package org.cellbraid.messages.project;

import java.util.List;

/**
 * The sum of a project's events. Each part takes from an event what concerns it.
 *
 * @param sequence how many events it sums
 */
public record ProjectState(String name, long sequence, Holdings holdings, Answers answers, Fits fits, Outbox outbox) {
    /** Takes the records that name no valid project, so that their rejections are in the journal too. */
    public static final String UNADDRESSED = "_unaddressed";

    public static ProjectState empty(String name) {
        return new ProjectState(name, 0, Holdings.NONE, Answers.NONE, Fits.NONE, Outbox.EMPTY);
    }

    public ProjectState after(ProjectEvent event) {
        Holdings now = holdings.after(event);
        return new ProjectState(
                name,
                sequence + 1,
                now,
                answers.after(event),
                fits.after(event, holdings, now),
                outbox.after(event, name, now));
    }

    public long revision() {
        return holdings.revision();
    }

    public List<StoredSample> samples() {
        return holdings.samples();
    }

    public StoredSettings settings() {
        return holdings.settings();
    }

    /** The samples that the current epoch was not fitted on; all of them if there is none. */
    public List<StoredSample> arrivals() {
        return fits.current().map(holdings::samplesAfter).orElse(samples());
    }
}
