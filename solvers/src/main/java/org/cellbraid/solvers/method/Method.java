package org.cellbraid.solvers.method;

import java.util.List;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.jobs.Workspace;

/** A way to bring the sketches of two or more modalities into one space. */
@FunctionalInterface
public interface Method {
    /** Heavy steps go through the workspace as jobs. The fit lists the modalities in the order of the sketches. */
    Fit fit(List<Sketch> sketches, Settings settings, Workspace workspace);
}
