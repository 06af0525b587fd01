package org.cellbraid.solvers.intake;

/** What the columns of a matrix stand for, which decides how it is normalised and linked. */
public enum FeatureKind {
    GENES,
    PEAKS,
    PROTEINS,
    /** Columns that are nothing on a genome, such as components or topics. */
    COORDINATES
}
