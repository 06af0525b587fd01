package org.cellbraid.solvers.aiscea;

import java.util.List;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.Parameter;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.jobs.Workspace;
import org.cellbraid.solvers.method.Fit;
import org.cellbraid.solvers.method.Method;
import org.cellbraid.solvers.method.Sketch;

/** The entry point of {@code --method aiscea}. */
public final class Aiscea implements Method {
    public static final List<Parameter> PARAMETERS = List.of();

    @Override
    public Fit fit(List<Sketch> sketches, Settings settings, Workspace workspace) {
        throw new BadInputException("--method aiscea is not in this build");
    }
}
