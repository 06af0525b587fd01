package org.cellbraid.formats.results;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import org.cellbraid.solvers.method.Verdict;
import org.cellbraid.solvers.pipeline.Alignment;

/** Writes the files of a result into an empty folder. */
public final class ResultFiles {
    public static final String EMBEDDING = "embedding.tsv";
    public static final String CELLS = "cells.tsv";
    public static final String REPORT = "report.html";

    static final Set<String> NAMES =
            Set.of(EMBEDDING, CELLS, "matches.tsv", "clusters.tsv", Summary.FILE, "aligned.h5ad", REPORT);

    private ResultFiles() {}

    public static void write(Result result, Path folder) throws IOException {
        Alignment alignment = result.alignment();
        if (alignment.model().verdict() != Verdict.UNSUPPORTED) {
            CellTables.embedding(alignment, folder.resolve(EMBEDDING));
            CellTables.matches(alignment, folder.resolve("matches.tsv"));
        }
        CellTables.cells(alignment, folder.resolve(CELLS));
        ClusterTable.write(alignment, folder.resolve("clusters.tsv"));
        Summary.write(result, folder);
    }
}
