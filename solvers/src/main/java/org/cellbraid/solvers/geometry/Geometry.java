package org.cellbraid.solvers.geometry;

import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.jobs.Workspace;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.method.Fit;
import org.cellbraid.solvers.method.Sketch;
import org.cellbraid.solvers.transport.Couplings;
import org.cellbraid.solvers.transport.GromovWasserstein;

/**
 * Aligns two modalities that share no features: a search among coarse readings, then transport between landmarks.
 *
 * <p>The shared space has a block of columns for each modality. A cell has its own coordinates in its own block and its
 * barycentric projection in the other, so neither side is flattened onto the other. A last column sets unmatched cells
 * apart.
 */
public final class Geometry {
    private static final String NAME = "geometry";
    private static final int MOST_BLOCK_COLUMNS = 24;
    private static final float APART = 3;

    private Geometry() {}

    public static Fit fit(Sketch left, Sketch right, Settings settings, Workspace workspace) {
        SurveyedPair pair = SurveyedPair.of(left, right, settings, workspace);
        Survey survey = pair.survey();
        if (!survey.supportsAlignment()) {
            return pair.unsupported(NAME);
        }
        RefineJob job = new RefineJob(
                RefineJob.Side.of(pair.left().cloud(), survey.left(), survey.right(), survey.loose()),
                RefineJob.Side.of(
                        pair.right().cloud(),
                        survey.right(),
                        survey.left(),
                        survey.loose().transposed()),
                survey.readings().get(0).coupling());
        GromovWasserstein.Solution solution = workspace.run(job);
        Landmarks here = pair.left().landmarks();
        Landmarks there = pair.right().landmarks();
        Dense lefts = block(here);
        Dense rights = block(there);
        Dense leftImages = here.extend(Couplings.barycentres(solution.coupling(), rights.select(there.chosen())));
        Dense rightImages =
                there.extend(Couplings.barycentres(solution.coupling().transpose(), lefts.select(here.chosen())));
        return new Judgement(pair, solution)
                .fit(
                        NAME,
                        sideBySide(lefts, leftImages, offsets(here, job.left(), APART)),
                        sideBySide(rightImages, rights, offsets(there, job.right(), -APART)),
                        Map.of(
                                "landmarks", Integer.toString(Landmarks.MOST),
                                "epsilon", Double.toString(RefineJob.EPSILON),
                                "rho", Double.toString(job.rho()),
                                "hint_groups",
                                        Integer.toString(
                                                job.left().cloud().hints().columns())));
    }

    private static Dense block(Landmarks landmarks) {
        Dense cells = Landmarks.standardised(landmarks.directions());
        return Landmarks.principal(cells, Math.min(MOST_BLOCK_COLUMNS, cells.columns()));
    }

    private static Dense offsets(Landmarks landmarks, RefineJob.Side side, float offset) {
        Set<Integer> matched = Arrays.stream(Indices.select(side.groupOf(), side.present()))
                .boxed()
                .collect(Collectors.toSet());
        int[] groupOf = landmarks.extend(side.groupOf());
        Dense column = Dense.zeros(groupOf.length, 1);
        for (int cell = 0; cell < groupOf.length; cell++) {
            column.set(cell, 0, matched.contains(groupOf[cell]) ? 0 : offset);
        }
        return column;
    }

    private static Dense sideBySide(Dense... blocks) {
        return Dense.stack(Arrays.stream(blocks).map(Dense::transpose).toList()).transpose();
    }
}
