package org.cellbraid.solvers.method;

import java.util.List;

/**
 * A method's result.
 *
 * @param method what ran, such as {@code linked} when {@code auto} was asked for
 */
public record Fit(String method, Verdict verdict, List<SketchFit> modalities, Findings findings) {}
