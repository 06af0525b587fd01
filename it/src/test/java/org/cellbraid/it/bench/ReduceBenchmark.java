package org.cellbraid.it.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.cellbraid.actors.store.Folders;
import org.cellbraid.formats.samples.Input;
import org.cellbraid.formats.samples.SampleReader;
import org.cellbraid.solvers.genome.Annotation;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.intake.CheckedSample;
import org.cellbraid.solvers.intake.Intake;
import org.cellbraid.solvers.matrix.Algebra;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.reduce.Basis;
import org.cellbraid.solvers.reduce.FeatureSpace;
import org.cellbraid.solvers.reduce.LocatedSample;
import org.slf4j.LoggerFactory;

/** Reads the files as samples of one modality and reduces all their cells, as {@code align} does. */
public final class ReduceBenchmark {
    private ReduceBenchmark() {}

    public static void main(String[] files) throws IOException {
        LoggerFactory.getILoggerFactory();
        new Thread(Algebra::load).start();
        Path scratch = Files.createTempDirectory("cellbraid-bench");
        List<CheckedSample> checked = new ArrayList<>();
        for (String file : files) {
            Path stored = scratch.resolve("sample" + checked.size());
            checked.add(Intake.check(
                    SampleReader.read(new Input("rna", file, Path.of(file)), file, Map.of(), modality -> stored)
                            .get(0),
                    Settings.DEFAULTS));
        }
        FeatureSpace space = FeatureSpace.join(checked, Annotation.NONE);
        List<LocatedSample> samples = LocatedSample.all(checked, space, Annotation.NONE);
        Basis basis = Basis.fit(space, samples, 0).basis();
        System.out.println(
                samples.stream().map(basis::project).mapToInt(Dense::rows).sum() + " cells");
        Folders.delete(scratch);
    }
}
