package org.cellbraid.solvers.geometry;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.method.Alternative;
import org.cellbraid.solvers.method.ClusterId;
import org.cellbraid.solvers.method.Findings;
import org.cellbraid.solvers.method.Fit;
import org.cellbraid.solvers.method.SketchFit;
import org.cellbraid.solvers.method.Status;
import org.cellbraid.solvers.method.Verdict;
import org.cellbraid.solvers.transport.Couplings;
import org.cellbraid.solvers.transport.GromovWasserstein;

/** Holds a coupling of the landmarks against the survey's readings, for the verdict and each cell's status. */
public final class Judgement {
    /** A reading competes if its objective is within this share of the best; less, if it differs only a little. */
    private static final double MARGIN = 0.03;

    private static final double NEAR_MARGIN = 0.02;
    private static final double NEAR = 0.5;

    /** The shift at which two readings disagree about a cell, and the share of cells at which they are two alignments. */
    private static final double DISAGREEMENT = 0.35;

    private static final double DISPUTED = 0.1;

    private static final int MOST_READINGS = 4;
    private static final double LEAST_SHARE = 0.2;
    private static final List<Status> STATUSES = List.of(Status.values());

    private final SurveyedPair pair;
    private final Survey survey;
    private final GromovWasserstein.Solution solution;
    private final Reading written;
    private final List<Reading> others;
    private final List<Reading> rivals;

    public Judgement(SurveyedPair pair, GromovWasserstein.Solution solution) {
        this.pair = pair;
        this.solution = solution;
        survey = pair.survey();
        written = new Reading(
                Couplings.between(
                        survey.left().members(),
                        solution.coupling(),
                        survey.right().members()),
                survey.readings().get(0).objective(),
                0);
        others = survey.readings().stream()
                .filter(this::isAnotherAlignment)
                .sorted(Comparator.comparingDouble(Reading::gap))
                .toList();
        rivals = others.stream().filter(this::competes).toList();
    }

    /** @param lefts the places of all the left sketch's cells */
    public Fit fit(String method, Dense lefts, Dense rights, Map<String, String> parameters) {
        Map<String, Double> evidence = new TreeMap<>(
                Map.of("ratio", survey.ratio(), "distortion", solution.terms().distortion()));
        others.stream().findFirst().ifPresent(nearest -> evidence.put("margin", nearest.gap()));
        List<String> warnings = new ArrayList<>();
        String names = pair.left().sketch().modality() + " and "
                + pair.right().sketch().modality();
        if (!rivals.isEmpty()) {
            warnings.add(names + " can be aligned in more than one way; --hints or --paired can settle it");
        }
        if (!solution.convergence().converged()) {
            warnings.add("transport between " + names + " had not converged after "
                    + solution.convergence().iterations() + " steps");
        }
        List<Alternative> readings = rivals.isEmpty()
                ? List.of()
                : Stream.concat(Stream.of(written), rivals.stream())
                        .limit(MOST_READINGS)
                        .map(this::byCluster)
                        .toList();
        return new Fit(
                method,
                rivals.isEmpty() ? Verdict.ALIGNED : Verdict.AMBIGUOUS,
                List.of(
                        cells(pair.left(), lefts, survey.left(), survey.right(), reading -> reading),
                        cells(pair.right(), rights, survey.right(), survey.left(), Reading::transposed)),
                new Findings(
                        new TreeMap<>(parameters),
                        evidence,
                        List.of(solution.convergence()),
                        List.of(),
                        readings,
                        warnings));
    }

    private boolean isAnotherAlignment(Reading other) {
        return disputed(written.shiftsFrom(other, survey.right()), survey.left()) >= DISPUTED
                || disputed(written.transposed().shiftsFrom(other.transposed(), survey.left()), survey.right())
                        >= DISPUTED;
    }

    private static double disputed(float[] shifts, Outline outline) {
        return IntStream.range(0, shifts.length)
                .filter(group -> shifts[group] > DISAGREEMENT)
                .mapToDouble(group -> outline.weights()[group])
                .sum();
    }

    private boolean competes(Reading other) {
        // Stretching noisy distances magnifies chance differences between readings too.
        double noise = Math.sqrt(survey.left().stretch() * survey.right().stretch());
        return other.gap()
                < noise * (written.distanceFrom(other, survey.left(), survey.right()) < NEAR ? NEAR_MARGIN : MARGIN);
    }

    /** @param facing turns a reading so that this side's groups are its rows */
    private SketchFit cells(
            SurveyedPair.Side side, Dense places, Outline own, Outline target, UnaryOperator<Reading> facing) {
        Reading reading = facing.apply(written);
        boolean[] matched = reading.matched();
        int[] statuses = new int[own.groups()];
        Arrays.setAll(statuses, group -> STATUSES.indexOf(matched[group] ? Status.MATCHED : Status.UNMATCHED));
        float[] masses = Couplings.rowMasses(reading.coupling());
        float[] confidences = new float[own.groups()];
        for (int group = 0; group < confidences.length; group++) {
            confidences[group] = Math.min(1, masses[group] / own.weights()[group]);
        }
        float[] doubts = new float[own.groups()];
        for (Reading other : others) {
            float[] shifts = reading.shiftsFrom(facing.apply(other), target);
            boolean rival = competes(other);
            for (int group = 0; group < shifts.length; group++) {
                if (shifts[group] > DISAGREEMENT) {
                    doubts[group] += (float) Math.exp(-other.gap() / MARGIN);
                    statuses[group] = rival ? STATUSES.indexOf(Status.AMBIGUOUS) : statuses[group];
                }
            }
        }
        for (int group = 0; group < confidences.length; group++) {
            confidences[group] /= 1 + doubts[group];
        }
        Landmarks landmarks = side.landmarks();
        int[] groupOf = landmarks.extend(own.groupOf());
        return new SketchFit(
                places,
                null,
                side.clusters(),
                Arrays.stream(groupOf)
                        .mapToObj(group -> STATUSES.get(statuses[group]))
                        .toArray(Status[]::new),
                Dense.column(confidences).select(groupOf).values());
    }

    private Alternative byCluster(Reading reading) {
        Dense flows = Couplings.between(
                clustersByGroup(pair.left(), survey.left()),
                reading.coupling(),
                clustersByGroup(pair.right(), survey.right()));
        Dense shares = Couplings.conditional(flows);
        boolean[] matched = new Reading(flows, 0, 0).matched();
        List<Alternative.Correspondence> correspondences = new ArrayList<>();
        for (int from : Indices.where(matched.length, cluster -> matched[cluster])) {
            int[] order = Indices.sortedBy(shares.columns(), to -> -shares.get(from, to));
            for (int rank = 0;
                    rank < order.length && (rank == 0 || shares.get(from, order[rank]) >= LEAST_SHARE);
                    rank++) {
                correspondences.add(new Alternative.Correspondence(
                        new ClusterId(pair.left().sketch().modality(), from),
                        new ClusterId(pair.right().sketch().modality(), order[rank]),
                        shares.get(from, order[rank])));
            }
        }
        return new Alternative(written.objective() * (1 + reading.gap()), correspondences);
    }

    /** The part of each group that lies in each cluster. */
    private static SparseRows clustersByGroup(SurveyedPair.Side side, Outline outline) {
        return Groups.sums(Indices.select(side.clusters(), side.landmarks().chosen()), Groups.count(side.clusters()))
                .times(Groups.means(outline.groupOf(), outline.groups()).transpose());
    }
}
