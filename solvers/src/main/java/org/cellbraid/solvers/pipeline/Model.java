package org.cellbraid.solvers.pipeline;

import java.util.List;
import java.util.Optional;
import org.cellbraid.solvers.method.Findings;
import org.cellbraid.solvers.method.Verdict;
import org.cellbraid.solvers.place.Placement;
import org.cellbraid.solvers.reduce.Basis;

/** One fitted alignment. Its size does not grow with the cells, and with it any sample can be placed. */
public record Model(String method, Verdict verdict, List<Modality> modalities, Findings findings) {
    /** @param samples the checksums of the samples that it was fitted on */
    public record Modality(String name, List<String> samples, Reduction reduction, Placement placement) {
        public Basis basis() {
            return reduction.basis();
        }

        Modality with(Placement other) {
            return new Modality(name, samples, reduction, other);
        }
    }

    public Optional<Modality> modality(String name) {
        return modalities.stream()
                .filter(modality -> modality.name().equals(name))
                .findFirst();
    }
}
