package org.cellbraid.it;

import java.util.List;
import java.util.Map;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.labels.LabelTransfer;
import org.cellbraid.solvers.pipeline.Aligner;
import org.cellbraid.solvers.pipeline.Alignment;
import org.cellbraid.solvers.simulate.Simulation;

/** Simulated samples in which a label and every gene have names that would be markup if a page let them. */
final class Markup {
    static final String IMAGE = "<img src=x onerror=alert(1)>";
    static final String LABEL = "</script><!--" + IMAGE;

    private Markup() {}

    /** Two assays of the same genes, as the modalities rna and spatial. */
    static List<Sample> samples(String name) {
        Simulation simulation = new Simulation(new Simulation.Design(800, 2, 0.3, 1_000, 0, 0));
        return List.of(sample(simulation.rna(1), "rna", name), sample(simulation.rna(2), "spatial", name));
    }

    private static Sample sample(Simulation.Simulated simulated, String modality, String name) {
        Sample plain = simulated.sample();
        String first = simulated.labels().get(0);
        return new Sample(
                modality,
                name,
                name,
                modality,
                plain.cells(),
                plain.features().stream().map(gene -> gene + IMAGE).toList(),
                plain.matrix(),
                modality.equals("rna")
                        ? Map.of(
                                "cell_type",
                                simulated.labels().stream()
                                        .map(label -> label.equals(first) ? LABEL : label)
                                        .toList())
                        : Map.of(),
                plain.delivered());
    }

    static Alignment alignment() {
        return new Aligner(Settings.DEFAULTS.with(LabelTransfer.LABELS, "cell_type")).align(samples(IMAGE));
    }
}
