package org.cellbraid.messages.workers;

import org.cellbraid.messages.Message;

/** How an attempt at a job ended. */
public record JobOutcome(String key, int attempt, Ending ending, String reason) implements Message {
    public enum Ending {
        /** The result is in the store. */
        DONE,
        /** Trying again cannot help. */
        BAD_INPUT,
        /** The store cannot be used for now. */
        OUTAGE,
        /** The worker stopped, which says nothing about the job. */
        LOST,
        FAILED
    }
}
