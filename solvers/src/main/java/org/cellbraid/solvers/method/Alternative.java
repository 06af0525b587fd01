package org.cellbraid.solvers.method;

import java.util.List;

/** One of the alignments that fit about equally well: its objective, and where it takes each cluster. */
public record Alternative(double objective, List<Correspondence> correspondences) {
    /** @param share the part of the first cluster that goes to the second */
    public record Correspondence(ClusterId from, ClusterId to, double share) {}
}
