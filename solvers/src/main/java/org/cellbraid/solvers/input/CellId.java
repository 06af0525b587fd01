package org.cellbraid.solvers.input;

/** A cell within its modality. */
public record CellId(String sample, String barcode) {}
