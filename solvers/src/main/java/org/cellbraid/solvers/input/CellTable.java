package org.cellbraid.solvers.input;

import java.util.Map;

/** A text for some cells: a label, a hint's group or a pair. An empty sample name stands for any sample. */
public record CellTable(Map<String, Map<CellId, String>> byModality) {
    public static final CellTable EMPTY = new CellTable(Map.of());

    /** The cell's text, which is empty if the table does not have the cell. */
    public String lookUp(String modality, CellId cell) {
        Map<CellId, String> rows = byModality.getOrDefault(modality, Map.of());
        String named = rows.get(cell);
        return named != null ? named : rows.getOrDefault(new CellId("", cell.barcode()), "");
    }
}
