package org.cellbraid.it;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.cellbraid.formats.settings.CellTableReader;
import org.cellbraid.solvers.input.CellId;
import org.cellbraid.solvers.input.CellTable;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.method.Status;
import org.cellbraid.solvers.pipeline.Alignment;

/** Cuts cell types out of the blood data, and counts what became of the cells that lost their counterparts. */
final class Outcomes {
    private Outcomes() {}

    /** The shares of the orphans, and of all other cells, that are unmatched. */
    record Unmatched(double orphans, double others) {}

    static Path truth() {
        return RealData.path("pbmc-multiome/truth.tsv");
    }

    /** One modality without the types whose name holds the pattern, but for every n-th cell if n is above zero. */
    static Sample blood(String modality, String pattern, int spareEvery) {
        Sample sample = RealData.sample(modality, "pbmc-multiome/" + modality + ".h5ad");
        CellTable labels = CellTableReader.read(truth(), "label");
        Predicate<String> cut = Pattern.compile(pattern).asPredicate();
        return Samples.select(
                sample,
                "all",
                Indices.where(
                        sample.cells().size(),
                        cell -> pattern.isEmpty()
                                || !cut.test(labels.lookUp(
                                        modality, new CellId("", sample.cells().get(cell))))
                                || (spareEvery > 0 && cell % spareEvery == 0)));
    }

    static Unmatched unmatched(Alignment alignment, Path truth) {
        List<List<String>> labels = alignment.modalities().stream()
                .map(cells -> Samples.known(cells, truth, label -> label).labels())
                .toList();
        double[] cells = new double[2];
        double[] unmatched = new double[2];
        for (int side = 0; side < 2; side++) {
            Set<String> opposite = Set.copyOf(labels.get(1 - side));
            for (int cell = 0; cell < labels.get(side).size(); cell++) {
                int kind = opposite.contains(labels.get(side).get(cell)) ? 1 : 0;
                cells[kind]++;
                unmatched[kind] += alignment.modalities().get(side).statuses()[cell] == Status.UNMATCHED ? 1 : 0;
            }
        }
        return new Unmatched(unmatched[0] / cells[0], unmatched[1] / cells[1]);
    }
}
