package org.cellbraid.messages.kafka;

/** The names of the topics. */
public final class Topics {
    public static final String SAMPLES = "cellbraid.samples";
    public static final String ALIGNMENTS = "cellbraid.alignments";
    public static final String REJECTED = "cellbraid.rejected";

    private Topics() {}
}
