package org.cellbraid.solvers.auto;

import java.util.List;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.Parameter;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.jobs.Workspace;
import org.cellbraid.solvers.linked.Linked;
import org.cellbraid.solvers.links.FeatureLinks;
import org.cellbraid.solvers.links.SharedFeatures;
import org.cellbraid.solvers.method.Fit;
import org.cellbraid.solvers.method.Method;
import org.cellbraid.solvers.method.Sketch;

/** Aligns two modalities through their shared features. */
public final class Auto implements Method {
    public static final List<Parameter> PARAMETERS = List.of();

    @Override
    public Fit fit(List<Sketch> sketches, Settings settings, Workspace workspace) {
        if (sketches.size() > 2) {
            throw new BadInputException("Two modalities can be aligned at a time, but there are " + sketches.size());
        }
        Sketch left = sketches.get(0);
        Sketch right = sketches.get(1);
        SharedFeatures shared = FeatureLinks.between(left, right, settings)
                .orElseThrow(() -> new BadInputException(
                        left.source() + " and " + right.source() + " have no features that can be tied together"));
        return Linked.fit(left, right, shared, settings, workspace);
    }
}
