package org.cellbraid.solvers.pairing;

import org.cellbraid.solvers.assignment.Hungarian;
import org.cellbraid.solvers.jobs.Job;
import org.cellbraid.solvers.jobs.JobKind;
import org.cellbraid.solvers.markers.Markers;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.parallel.Parallel;

/** Scores and assigns the clusters of every combination of two modalities' clusterings, the first varying slowest. */
public record ScoringJob(Markers[] expressed, Markers[] open, RankedSimilarity similarity)
        implements Job<ScoringJob.Assigned[]> {
    /**
     * One combination's scores and best assignment.
     *
     * @param scores expressing clusters by open ones
     * @param partners each row's column, or -1
     * @param markers how many markers each row's cluster has
     * @param open how many genes each column's cluster has open
     */
    public record Assigned(Dense scores, Dense flattenedScores, int[] partners, int[] markers, int[] open) {}

    @Override
    public JobKind kind() {
        return JobKind.SCORING;
    }

    @Override
    public Class<Assigned[]> resultType() {
        return Assigned[].class;
    }

    @Override
    public Assigned[] run() {
        return Parallel.map(
                        expressed.length * open.length, i -> assign(expressed[i / open.length], open[i % open.length]))
                .toArray(new Assigned[0]);
    }

    private Assigned assign(Markers rows, Markers columns) {
        Dense scores = similarity.scores(rows, columns);
        return new Assigned(
                scores,
                similarity.flattened().scores(rows, columns),
                Hungarian.assign(scores),
                rows.counts(),
                columns.counts());
    }
}
