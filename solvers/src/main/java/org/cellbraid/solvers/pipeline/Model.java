package org.cellbraid.solvers.pipeline;

import java.util.List;
import java.util.Optional;
import org.cellbraid.solvers.batch.BatchReference;
import org.cellbraid.solvers.method.Findings;
import org.cellbraid.solvers.method.Verdict;
import org.cellbraid.solvers.place.Placement;
import org.cellbraid.solvers.reduce.Basis;
import org.jspecify.annotations.Nullable;

/** One fitted alignment. Its size does not grow with the cells, and with it any sample can be placed. */
public record Model(String method, Verdict verdict, List<Modality> modalities, Findings findings) {
    /** @param batches absent where nothing was corrected */
    public record Modality(
            String name, Basis basis, @Nullable BatchReference batches, Placement placement) {
        Modality with(Placement other) {
            return new Modality(name, basis, batches, other);
        }
    }

    public Optional<Modality> modality(String name) {
        return modalities.stream()
                .filter(modality -> modality.name().equals(name))
                .findFirst();
    }
}
