package org.cellbraid.ops.results;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.cellbraid.formats.results.Result;
import org.cellbraid.formats.results.ResultFiles;
import org.cellbraid.solvers.pipeline.Alignment;

/** Writes a result, for {@code align} and for an export alike. */
public final class Results {
    private Results() {}

    public static void write(
            Alignment alignment,
            Supplier<Map<String, Double>> seconds,
            Map<String, Object> origin,
            boolean withReport,
            Path folder)
            throws IOException {
        ResultFiles.write(new Result(alignment, List.of(), seconds, origin), folder);
    }
}
