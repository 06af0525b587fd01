package org.cellbraid.solvers.method;

/** A cluster of one modality. */
public record ClusterId(String modality, int number) {
    /** The name in result files, such as {@code rna-3}. */
    public String label() {
        return modality + "-" + number;
    }
}
