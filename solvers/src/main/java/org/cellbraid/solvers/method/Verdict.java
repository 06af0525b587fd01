package org.cellbraid.solvers.method;

import java.util.Locale;

/** Whether an alignment can be trusted, from best to worst. */
public enum Verdict {
    ALIGNED,
    /** Two different alignments fit about equally well. */
    AMBIGUOUS,
    /** There is no evidence of shared structure, and so no embedding. */
    UNSUPPORTED;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
