package org.cellbraid.solvers.geometry;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.CellId;
import org.cellbraid.solvers.input.Parameter;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.kernels.Kernels;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.method.Sketch;
import org.cellbraid.solvers.neighbors.KMeans;
import org.cellbraid.solvers.transport.Couplings;

/** What the user believes to correspond: the groups of {@code --hints} and the barcodes of {@code --paired}. */
public final class Hints {
    public static final Parameter PAIRED = Parameter.text(
            "paired",
            "SAMPLE",
            "A multiome sample, whose equal barcodes become hints. Otherwise barcodes never pair cells.");

    /** More groups than this, as pairs of cells are, are merged with their neighbours. */
    private static final int MOST_GROUPS = 128;

    private static final int ROUNDS = 20;
    private static final float RETENTION = 0.9f;

    /** A large group has more hints and would flood a small one; its weight is divided by this power of its total. */
    private static final double EVENNESS = 0.75;

    /** Cells that get less than this part of a hinted cell's belief count as belonging to no group. */
    private static final float FAINT = 0.05f;

    private static final int NAMED_IN_A_WARNING = 10;

    private Hints() {}

    /** A name for each cell's group, which is empty for most. Tables hold no tab, so a barcode's name is never a group's. */
    private static List<String> groupsOf(Sketch sketch, Settings settings) {
        String paired = settings.text(PAIRED).orElse(null);
        return sketch.cells().stream()
                .map(cell -> cell.sample().equals(paired)
                        ? "\t" + cell.barcode()
                        : settings.hints().lookUp(sketch.modality(), cell))
                .toList();
    }

    /** The groups that both sketches have, in order. */
    public static List<String> shared(Sketch left, Sketch right, Settings settings) {
        Set<String> there = new HashSet<>(groupsOf(right, settings));
        return groupsOf(left, settings).stream()
                .filter(group -> !group.isEmpty() && there.contains(group))
                .distinct()
                .sorted()
                .toList();
    }

    /** Refuses a {@code --paired} that pairs nothing, and returns warnings about hints that cannot be used. */
    public static List<String> check(List<Sketch> sketches, Settings settings) {
        Map<String, Long> modalities = sketches.stream()
                .flatMap(sketch -> groupsOf(sketch, settings).stream().distinct())
                .collect(Collectors.groupingBy(group -> group, Collectors.counting()));
        Optional<String> paired = settings.text(PAIRED);
        if (paired.isPresent()
                && modalities.entrySet().stream()
                        .noneMatch(group -> group.getKey().startsWith("\t") && group.getValue() > 1)) {
            throw new BadInputException(
                    "--paired %s: no two modalities have a sample of that name with barcodes in common; the samples are %s"
                            .formatted(
                                    paired.get(),
                                    sketches.stream()
                                            .flatMap(sketch -> sketch.cells().stream()
                                                    .map(CellId::sample)
                                                    .distinct()
                                                    .map(sample -> sketch.modality() + ":" + sample))
                                            .collect(Collectors.joining(", "))));
        }
        List<String> ignored = settings.hints().byModality().values().stream()
                .flatMap(rows -> rows.values().stream())
                .filter(group -> !group.isEmpty() && modalities.getOrDefault(group, 0L) < 2)
                .distinct()
                .sorted()
                .toList();
        return ignored.isEmpty()
                ? List.of()
                : List.of("hint groups with cells in fewer than two modalities are ignored: "
                        + String.join(", ", ignored.subList(0, Math.min(ignored.size(), NAMED_IN_A_WARNING)))
                        + (ignored.size() > NAMED_IN_A_WARNING
                                ? " and " + (ignored.size() - NAMED_IN_A_WARNING) + " more"
                                : ""));
    }

    /** The two sides' landmarks, with the hints spread from the hinted cells to those around them. */
    static List<Cloud> clouds(Sketch left, Landmarks here, Sketch right, Landmarks there, Settings settings) {
        List<String> names = shared(left, right, settings);
        int[] lefts = numbers(left, names, settings);
        int[] rights = numbers(right, names, settings);
        int[] merged = names.size() <= MOST_GROUPS
                ? Indices.all(names.size())
                : KMeans.fit(
                                Groups.means(lefts, names.size()).times(here.directions()),
                                MOST_GROUPS,
                                10,
                                settings.seed())
                        .groupOf();
        SparseRows merging = Groups.sums(merged, Groups.count(merged));
        return List.of(
                here.cloud(spread(here.directions(), merging.times(Groups.sums(lefts, names.size())))),
                there.cloud(spread(there.directions(), merging.times(Groups.sums(rights, names.size())))));
    }

    private static int[] numbers(Sketch sketch, List<String> names, Settings settings) {
        return groupsOf(sketch, settings).stream()
                .mapToInt(group -> Math.max(-1, Collections.binarySearch(names, group)))
                .toArray();
    }

    /** Label propagation along the neighbour graph (Zhou and others 2004). */
    private static Dense spread(Dense points, SparseRows members) {
        Dense given = members.transpose().toDense();
        if (given.columns() == 0) {
            return given;
        }
        SparseRows graph = GraphPopulations.graphOf(points);
        float[] steps = new float[points.rows()];
        for (int cell = 0; cell < steps.length; cell++) {
            steps[cell] = RETENTION / graph.rowSum(cell);
        }
        Dense belief = given;
        for (int round = 0; round < ROUNDS; round++) {
            belief = graph.times(belief).scaleRows(steps);
            belief.addInPlace(1, given);
        }
        return memberships(belief, Couplings.rowMasses(given));
    }

    private static Dense memberships(Dense belief, float[] hinted) {
        float[] evening = Couplings.columnMasses(belief);
        for (int group = 0; group < evening.length; group++) {
            evening[group] = (float) Math.pow(evening[group] + 1, -EVENNESS);
        }
        Dense shares = Couplings.conditional(belief.scaleColumns(evening));
        for (int i = 0; i < shares.values().length; i++) {
            shares.values()[i] *= shares.values()[i];
        }
        float[] strengths = Couplings.rowMasses(belief);
        double usual = Kernels.BEST.dot(strengths, 0, hinted, 0, hinted.length) / Couplings.total(hinted) - 1;
        for (int cell = 0; cell < strengths.length; cell++) {
            strengths[cell] /= strengths[cell] + FAINT * (float) usual + Float.MIN_NORMAL;
        }
        return Couplings.conditional(shares).scaleRows(strengths);
    }
}
