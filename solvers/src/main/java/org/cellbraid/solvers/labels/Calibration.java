package org.cellbraid.solvers.labels;

import java.util.Arrays;

/**
 * Turns the share of a vote into the chance that its winner is right, by isotonic regression (Zadrozny and Elkan 2002)
 * on votes whose outcome is known.
 */
final class Calibration {
    private static final int BINS = 20;

    private final double[] trials = new double[BINS];
    private final double[] successes = new double[BINS];

    /** Each bin starts with one trial at its own share, which stands where little else is known. */
    Calibration() {
        for (int bin = 0; bin < BINS; bin++) {
            float share = (bin + 0.5f) / BINS;
            add(share, share);
        }
    }

    /** Counts one vote, as right from zero to one. */
    void add(float share, double right) {
        trials[binOf(share)]++;
        successes[binOf(share)] += right;
    }

    /** The chance for each share. It never falls as the share rises. */
    float[] chances(float[] shares) {
        float[] fitted = new float[BINS];
        for (int from = 0, end; from < BINS; from = end) {
            // Adjacent violators are pooled: a block is the run of bins with the least rate of success.
            double least = Double.POSITIVE_INFINITY;
            double pooledTrials = 0;
            double pooledSuccesses = 0;
            end = from;
            for (int bin = from; bin < BINS; bin++) {
                pooledTrials += trials[bin];
                pooledSuccesses += successes[bin];
                if (pooledSuccesses / pooledTrials <= least) {
                    least = pooledSuccesses / pooledTrials;
                    end = bin + 1;
                }
            }
            Arrays.fill(fitted, from, end, (float) least);
        }
        float[] chances = new float[shares.length];
        for (int i = 0; i < chances.length; i++) {
            chances[i] = fitted[binOf(shares[i])];
        }
        return chances;
    }

    private static int binOf(float share) {
        return Math.min(BINS - 1, (int) (share * BINS));
    }
}
