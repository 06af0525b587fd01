package org.cellbraid.solvers.jobs;

import java.util.Locale;

/** Hears how far an alignment has come. */
@FunctionalInterface
public interface Progress {
    Progress SILENT = stage -> {};

    /** The stages of a run, in order. */
    enum Stage {
        READ,
        REDUCE,
        SKETCH,
        ALIGN,
        PLACE,
        WRITE;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The stage begins, and the one before it has ended. */
    void begin(Stage stage);
}
