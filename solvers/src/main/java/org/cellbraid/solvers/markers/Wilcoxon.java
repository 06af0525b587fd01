package org.cellbraid.solvers.markers;

import org.apache.commons.numbers.gamma.Erfc;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.parallel.Parallel;

/**
 * The Wilcoxon rank-sum test of each cluster against all other cells, corrected for ties. Each feature is ranked once,
 * and its zeros share one rank, so any clustering is then tested in one pass over the stored entries.
 */
public final class Wilcoxon {
    /** Keeps the fold change of a feature that no other cell has finite, as in Scanpy. */
    private static final double PSEUDO_MEAN = 1e-9;

    private final SparseRows byFeature;
    private final int cells;
    /** Each stored entry's rank, less that of the feature's zeros. */
    private final float[] ranks;

    private final double[] zeroRanks;
    private final double[] tieCorrections;

    /** Clusters by features. Fold changes take the values as log1p of expression. */
    public record Statistics(Dense z, Dense log2FoldChanges) {
        /** One cluster's two-sided p-values, adjusted over the features by Benjamini and Hochberg's method. */
        public double[] adjustedP(int cluster) {
            int features = z.columns();
            int[] order = Indices.sortedBy(features, feature -> -Math.abs(z.get(cluster, feature)));
            double[] adjusted = new double[features];
            double least = 1;
            for (int rank = features; rank > 0; rank--) {
                double p = Erfc.value(Math.abs(z.get(cluster, order[rank - 1])) / Math.sqrt(2));
                least = Math.min(least, p * features / rank);
                adjusted[order[rank - 1]] = least;
            }
            return adjusted;
        }
    }

    /** Ranks a matrix of cells by features that has no stored zero. */
    public Wilcoxon(SparseRows values) {
        byFeature = values.transpose();
        cells = values.rows();
        ranks = new float[(int) byFeature.entries()];
        zeroRanks = new double[values.columns()];
        tieCorrections = new double[values.columns()];
        Parallel.checkCancelled();
        for (int feature = 0; feature < values.columns(); feature++) {
            rank(feature);
        }
    }

    private void rank(int feature) {
        float[] values = byFeature.values();
        int from = byFeature.starts()[feature];
        int stored = byFeature.starts()[feature + 1] - from;
        int[] order = Indices.sortedBy(stored, entry -> values[from + entry]);
        int negatives = 0;
        while (negatives < stored && values[from + order[negatives]] < 0) {
            negatives++;
        }
        int zeros = cells - stored;
        zeroRanks[feature] = negatives + (zeros + 1) / 2.0;
        double ties = tieTerm(zeros);
        int first = 0;
        while (first < stored) {
            int end = first + 1;
            while (end < stored && values[from + order[end]] == values[from + order[first]]) {
                end++;
            }
            float rank = (float) ((first + end + 1) / 2.0 + (first < negatives ? 0 : zeros) - zeroRanks[feature]);
            ties += tieTerm(end - first);
            for (; first < end; first++) {
                ranks[from + order[first]] = rank;
            }
        }
        tieCorrections[feature] = 1 - ties / tieTerm(cells);
    }

    private static double tieTerm(double tied) {
        return tied * tied * tied - tied;
    }

    /** Tests the clusters numbered below {@code clusters}. */
    public Statistics test(int[] clusterOf, int clusters) {
        Parallel.checkCancelled();
        int[] sizes = new int[clusters];
        for (int cluster : clusterOf) {
            sizes[cluster]++;
        }
        Statistics statistics =
                new Statistics(Dense.zeros(clusters, zeroRanks.length), Dense.zeros(clusters, zeroRanks.length));
        for (int feature = 0; feature < zeroRanks.length; feature++) {
            test(feature, clusterOf, sizes, statistics);
        }
        return statistics;
    }

    private void test(int feature, int[] clusterOf, int[] sizes, Statistics out) {
        double[] rankSums = new double[sizes.length];
        double[] sums = new double[sizes.length];
        double total = 0;
        for (int p = byFeature.starts()[feature]; p < byFeature.starts()[feature + 1]; p++) {
            int cluster = clusterOf[byFeature.indices()[p]];
            rankSums[cluster] += ranks[p];
            sums[cluster] += byFeature.values()[p];
            total += byFeature.values()[p];
        }
        for (int cluster = 0; cluster < sizes.length; cluster++) {
            double inside = sizes[cluster];
            double outside = cells - inside;
            double variance = tieCorrections[feature] * inside * outside * (cells + 1) / 12;
            if (variance > 0) {
                double excess = rankSums[cluster] + inside * (zeroRanks[feature] - (cells + 1) / 2.0);
                out.z().set(cluster, feature, (float) (excess / Math.sqrt(variance)));
                out.log2FoldChanges()
                        .set(
                                cluster,
                                feature,
                                log2FoldChange(sums[cluster] / inside, (total - sums[cluster]) / outside));
            }
        }
    }

    private static float log2FoldChange(double inside, double outside) {
        return (float) (Math.log(expression(inside) / expression(outside)) / Math.log(2));
    }

    /** A centred value, such as a protein's log-ratio, may be negative, and then counts as no expression. */
    private static double expression(double meanLog) {
        return Math.max(0, Math.expm1(meanLog)) + PSEUDO_MEAN;
    }
}
