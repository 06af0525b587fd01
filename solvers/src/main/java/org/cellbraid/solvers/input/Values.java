package org.cellbraid.solvers.input;

/** What the numbers of a matrix are. */
public enum Values {
    /** Molecules or reads, still to be normalised. */
    COUNTS,
    /** Measurements of features that are used as they are. */
    NORMALISED,
    /** Coordinates, such as principal components or topics, that are no features of a genome. */
    REDUCED
}
