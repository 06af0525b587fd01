package org.cellbraid.solvers.reduce;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntToDoubleFunction;
import org.cellbraid.solvers.intake.FeatureKind;
import org.cellbraid.solvers.matrix.ColumnMoments;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;

/**
 * The features that a basis is fitted on, and how they are weighed.
 *
 * @param slots for each feature of the space, its place among the chosen, or -1
 * @param scales what each chosen feature is multiplied by
 * @param means the chosen features' means, once scaled
 */
public record FeatureChoice(int[] slots, float[] scales, float[] means) {
    private static final int VARIABLE_GENES = 3_000;
    private static final int MOST_PEAKS = 100_000;
    private static final int FEWEST_CELLS = 3;
    private static final int ENOUGH_COMMON_GENES = 500;
    private static final int GENES_IN_A_BIN = 200;

    static FeatureChoice all(int features) {
        float[] ones = Dense.filled(features, 1);
        return new FeatureChoice(Indices.all(features), ones, new float[features]);
    }

    static FeatureChoice of(FeatureKind kind, ColumnMoments moments, int[] measuredIn, boolean[] usable) {
        int[] chosen = choose(kind, moments, measuredIn, usable);
        float[] scales = new float[chosen.length];
        float[] means = new float[chosen.length];
        boolean standardise = kind == FeatureKind.GENES || kind == FeatureKind.PROTEINS;
        for (int i = 0; i < chosen.length; i++) {
            // Half-way standardisation: strong markers still lead, but do not drown the rest.
            scales[i] = standardise ? (float) Math.pow(moments.variance(chosen[i], measuredIn[chosen[i]]), -0.25) : 1;
            means[i] = scales[i] * (float) moments.mean(chosen[i], measuredIn[chosen[i]]);
        }
        return new FeatureChoice(Indices.placesOf(chosen, usable.length), scales, means);
    }

    /** Of the chosen columns, centred and scaled. */
    double sumOfSquares(ColumnMoments moments, int[] measuredIn) {
        return Arrays.stream(features())
                .mapToDouble(feature -> Math.pow(scales[slots[feature]], 2)
                        * moments.variance(feature, measuredIn[feature])
                        * measuredIn[feature])
                .sum();
    }

    int size() {
        return scales.length;
    }

    int[] features() {
        return Indices.where(slots.length, feature -> slots[feature] >= 0);
    }

    /** The places of the chosen features that a sample did not measure. */
    int[] missingFrom(LocatedSample sample) {
        BitSet lacking = (BitSet) sample.measured().clone();
        lacking.flip(0, slots.length);
        return lacking.stream()
                .map(feature -> slots[feature])
                .filter(slot -> slot >= 0)
                .toArray();
    }

    /** The chosen columns, scaled, in the arrays of the rows given. */
    SparseRows applyInPlace(SparseRows rows) {
        SparseRows result = rows.moveColumnsInPlace(slots, size());
        for (int row = 0; row < result.rows(); row++) {
            scale(result.indices(), result.values(), result.starts()[row], result.starts()[row + 1]);
        }
        return result;
    }

    private void scale(int[] indices, float[] values, int from, int to) {
        for (int p = from; p < to; p++) {
            values[p] *= scales[indices[p]];
        }
    }

    /** Genes that every sample lists, where those are enough: any other gene would tell samples apart, not cells. */
    static boolean[] usable(FeatureKind kind, int[] measuredIn, int cells) {
        boolean commonOnly = kind == FeatureKind.GENES
                && Arrays.stream(measuredIn).filter(count -> count == cells).count() >= ENOUGH_COMMON_GENES;
        boolean[] usable = new boolean[measuredIn.length];
        for (int feature = 0; feature < usable.length; feature++) {
            usable[feature] = measuredIn[feature] >= (commonOnly ? cells : 1);
        }
        return usable;
    }

    private static int[] choose(FeatureKind kind, ColumnMoments moments, int[] measuredIn, boolean[] usable) {
        int[] seen = Indices.where(
                usable.length,
                feature -> usable[feature]
                        && moments.entries()[feature] >= FEWEST_CELLS
                        && moments.variance(feature, measuredIn[feature]) > 0);
        return switch (kind) {
            case GENES -> variableGenes(seen, moments, measuredIn);
            case PEAKS ->
                Indices.select(seen, Indices.least(seen.length, MOST_PEAKS, i -> -moments.entries()[seen[i]]));
            case PROTEINS, COORDINATES -> seen;
        };
    }

    /** The genes whose variance most exceeds that of genes seen in a similar share of cells. */
    private static int[] variableGenes(int[] genes, ColumnMoments moments, int[] measuredIn) {
        if (genes.length <= VARIABLE_GENES) {
            return genes;
        }
        int[] byMean = Indices.select(
                genes, Indices.sortedBy(genes.length, i -> moments.mean(genes[i], measuredIn[genes[i]])));
        double[] excess = new double[measuredIn.length];
        for (int from = 0; from < byMean.length; from += GENES_IN_A_BIN) {
            int[] bin = Arrays.copyOfRange(byMean, from, Math.min(byMean.length, from + GENES_IN_A_BIN));
            IntToDoubleFunction dispersion = gene -> moments.variance(gene, measuredIn[gene])
                    / Math.max(Math.abs(moments.mean(gene, measuredIn[gene])), 1e-3);
            double usual = Arrays.stream(bin).mapToDouble(dispersion).sorted().toArray()[bin.length / 2];
            for (int gene : bin) {
                // Weighted by the root of the cells that show it: chance alone spreads rare genes' dispersions widely.
                excess[gene] = (dispersion.applyAsDouble(gene) / usual - 1) * Math.sqrt(moments.entries()[gene]);
            }
        }
        return Indices.select(genes, Indices.least(genes.length, VARIABLE_GENES, i -> -excess[genes[i]]));
    }
}
