package org.cellbraid.solvers.place;

import java.util.List;
import java.util.stream.IntStream;
import org.cellbraid.solvers.input.CellId;
import org.cellbraid.solvers.intake.CheckedSample;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.method.Status;

/** The results of one modality's kept cells, sample after sample. */
public record PlacedCells(
        String modality,
        List<CheckedSample> samples,
        Dense embedding,
        int[] clusters,
        Status[] statuses,
        float[] confidences) {

    public int size() {
        return clusters.length;
    }

    public List<CellId> ids() {
        return samples.stream()
                .flatMap(sample -> IntStream.range(0, sample.kept().length).mapToObj(sample::cell))
                .toList();
    }

    public int[] withStatus(Status status) {
        return Indices.where(size(), cell -> statuses[cell] == status);
    }
}
