package org.cellbraid.formats.results;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.Uncheck;
import org.cellbraid.solvers.impute.Imputation;
import org.cellbraid.solvers.method.Verdict;
import org.cellbraid.solvers.parallel.Parallel;
import org.cellbraid.solvers.pipeline.Alignment;

/** Writes the files of a result into an empty folder. */
public final class ResultFiles {
    public static final String EMBEDDING = "embedding.tsv";
    public static final String CELLS = "cells.tsv";
    public static final String CLUSTERS = "clusters.tsv";
    public static final String REPORT = "report.html";
    private static final String MATCHES = "matches.tsv";
    private static final String ALIGNED = "aligned.h5ad";
    private static final String IMPUTED = "imputed.h5ad";

    static final Set<String> NAMES =
            Set.of(EMBEDDING, CELLS, MATCHES, CLUSTERS, Summary.FILE, ALIGNED, IMPUTED, REPORT);

    private ResultFiles() {}

    public static void write(Result result, Path folder) throws IOException {
        Alignment alignment = result.alignment();
        List<IORunnable> writes = new ArrayList<>();
        if (alignment.model().verdict() != Verdict.UNSUPPORTED) {
            writes.add(() -> writeAnnData(result, folder));
            writes.add(() -> CellTables.embedding(alignment, folder.resolve(EMBEDDING)));
            writes.add(() -> CellTables.matches(alignment, folder.resolve(MATCHES)));
        }
        writes.add(() -> CellTables.cells(alignment, folder.resolve(CELLS)));
        writes.add(() -> ClusterTable.write(alignment, folder.resolve(CLUSTERS)));
        // The summary comes last, since it has the seconds of all else, but its writer is slow to make.
        AtomicReference<ObjectWriter> summary = new AtomicReference<>();
        writes.add(() -> summary.set(Summary.writer()));
        try {
            Parallel.forEach(writes.size(), file -> Uncheck.run(writes.get(file)));
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
        Summary.write(requireNonNull(summary.get()), result, folder);
    }

    private static void writeAnnData(Result result, Path folder) throws IOException {
        AnnDataFiles files = new AnnDataFiles(result);
        files.writeAligned(folder.resolve(ALIGNED));
        Optional<Imputation> imputation = Imputation.of(result.alignment());
        if (imputation.isPresent()) {
            files.writeImputed(imputation.get(), folder.resolve(IMPUTED));
        }
    }
}
