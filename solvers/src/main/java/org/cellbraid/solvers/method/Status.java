package org.cellbraid.solvers.method;

import java.util.Locale;

/** What became of a cell. */
public enum Status {
    MATCHED,
    /** Its population has no counterpart. */
    UNMATCHED,
    /** The competing alignments disagree about it. */
    AMBIGUOUS,
    /** The intake checks left it out. */
    DROPPED;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
