package org.cellbraid.solvers.input;

/** A cell within its modality. */
public record CellId(String sample, String barcode) {
    // A record's own are slow until the optimising compiler has seen them, and every cell is looked up by name.
    @Override
    public boolean equals(Object other) {
        return other instanceof CellId cell && barcode.equals(cell.barcode) && sample.equals(cell.sample);
    }

    @Override
    public int hashCode() {
        return 31 * sample.hashCode() + barcode.hashCode();
    }
}
