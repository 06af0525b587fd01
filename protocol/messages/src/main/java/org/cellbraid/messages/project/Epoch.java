package org.cellbraid.messages.project;

import java.util.List;
import java.util.Map;
import org.cellbraid.solvers.epochs.Change;

/**
 * One fitted model of a project.
 *
 * @param settled whether it is a cold fit, and so does not depend on the order in which samples came
 * @param revision the project's revision that it was fitted on
 * @param file the model's name in the store
 * @param bases the ids of its bases, under which cells' coordinates are stored
 * @param sampleFiles the samples that it was fitted on
 */
public record Epoch(
        int number,
        boolean settled,
        long revision,
        String file,
        List<String> bases,
        List<String> sampleFiles,
        StoredSettings settings,
        Figures figures) {

    /**
     * What is known of an epoch without reading its model.
     *
     * @param evidence how many times stronger than chance the alignment is
     * @param unmatched the share of its sketch that has no counterpart
     */
    public record Figures(
            String verdict,
            String method,
            Map<String, Integer> cells,
            double evidence,
            double unmatched,
            Change change,
            Map<String, Double> seconds,
            long publishedAt) {
        public long totalCells() {
            return cells.values().stream().mapToLong(Integer::longValue).sum();
        }
    }
}
