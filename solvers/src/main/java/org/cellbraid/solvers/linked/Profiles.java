package org.cellbraid.solvers.linked;

import org.cellbraid.solvers.matrix.Algebra;
import org.cellbraid.solvers.matrix.Dense;

/**
 * The denoised means of one modality's populations on the shared features. Each feature is scaled by how much it
 * varies between populations, so that the few extreme markers of a rare type do not outweigh all others.
 *
 * @param means populations by whitened dimensions
 * @param loadings features by whitened dimensions
 * @param noise what sampling adds to the squared length of a profile, for each unit of its mean's
 * @param shares each population's part of the cells
 */
record Profiles(Dense means, Dense loadings, double noise, float[] shares) {
    private static final float RIDGE = 0.1f;
    /** A profile that is nearly all noise must not be blown up to look like a match. */
    private static final double LEAST_SIGNAL = 0.25;

    static Profiles of(Populations populations, Dense reduced, Consistency.Side side) {
        Dense means = Dense.zeros(populations.count(), reduced.columns());
        float[] shares = new float[means.rows()];
        for (int population = 0; population < shares.length; population++) {
            int[] members = populations.members().get(population);
            means.copyRow(population, Dense.row(reduced.select(members).columnMeans()), 0);
            shares[population] = (float) members.length / reduced.rows();
        }
        Dense whitened = Algebra.times(means.minusRow(side.centre()), side.whitening());
        Dense between = Algebra.timesTransposed(whitened.centred(), side.loadings());
        float[] scales = between.columnScales();
        double floor = Math.pow(between.norm(), 2) / between.values().length / 2 + Float.MIN_NORMAL;
        double noise = 0;
        for (int feature = 0; feature < scales.length; feature++) {
            scales[feature] = (float) (1 / Math.sqrt(scales[feature] * scales[feature] + floor));
            noise += (double) scales[feature] * scales[feature] / reduced.rows();
        }
        return new Profiles(whitened, side.loadings().scaleRows(scales).centred(), noise, shares);
    }

    /** The same, as differences from a weighted mean of the populations. */
    Profiles centredOn(float[] weights) {
        return new Profiles(means.minusRow(means.weightedRowSum(weights)), loadings, noise, shares);
    }

    /** This side's populations by the other's: the cosines that their profiles would have without noise. */
    Dense cosines(Profiles other) {
        return agreements(means, other);
    }

    /**
     * The same for what sets each population apart from the others of its side. A column is a ridge regression of one
     * of the other side's profiles on all of these, so what close relatives have in common counts for neither.
     */
    Dense claims(Profiles other) {
        Dense profiles = Algebra.timesTransposed(means, loadings);
        double ridge = RIDGE * Math.pow(profiles.norm(), 2) / profiles.rows() + Float.MIN_NORMAL;
        Dense inverse = Algebra.power(Algebra.timesTransposed(profiles, profiles), ridge, -1);
        return agreements(Algebra.times(inverse, means), other);
    }

    private Dense agreements(Dense readers, Profiles other) {
        return Algebra.timesTransposed(scaled(readers), other.scaled(other.means));
    }

    /** Each reader on the features, scaled so that it reads one on its own population's noiseless profile's length. */
    private Dense scaled(Dense readers) {
        Dense onFeatures = Algebra.timesTransposed(readers, loadings);
        Dense profiles = Algebra.timesTransposed(means, loadings);
        float[] scales = new float[means.rows()];
        for (int row = 0; row < scales.length; row++) {
            double square = onFeatures.dot(row, profiles, row);
            double signal = Math.max(square - noise * readers.dot(row, means, row), LEAST_SIGNAL * square);
            scales[row] = signal > 0 ? (float) (1 / Math.sqrt(signal)) : 0;
        }
        return onFeatures.scaleRows(scales);
    }
}
