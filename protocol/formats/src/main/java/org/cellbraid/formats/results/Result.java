package org.cellbraid.formats.results;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.pipeline.Alignment;

/**
 * All that a result folder is written from.
 *
 * @param map each modality's cells on the 2-D map, or an empty list if none was made
 * @param seconds the time taken by each stage so far
 * @param origin for an export, the project and epoch that it is of
 */
public record Result(
        Alignment alignment, List<Dense> map, Supplier<Map<String, Double>> seconds, Map<String, Object> origin) {}
