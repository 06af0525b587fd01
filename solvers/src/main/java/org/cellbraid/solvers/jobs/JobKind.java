package org.cellbraid.solvers.jobs;

/** The kinds of worker. */
public enum JobKind {
    CLUSTERING,
    SCORING,
    PERMUTATION,
    TRANSPORT
}
