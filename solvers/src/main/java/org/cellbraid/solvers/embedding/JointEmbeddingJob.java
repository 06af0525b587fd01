package org.cellbraid.solvers.embedding;

import java.util.List;
import java.util.stream.IntStream;
import org.cellbraid.solvers.jobs.Job;
import org.cellbraid.solvers.jobs.JobKind;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.SparseBuilder;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.parallel.Parallel;
import org.cellbraid.solvers.transport.Couplings;

/**
 * The joint t-SNE embedding of SCOTv2 (section 2.3). It minimises the sum over modalities of KL(P | Q), plus beta times
 * the mean squared distance between the anchor's points and the coupling-weighted means of each other modality's.
 *
 * @param points each modality's own coordinates, the anchor's first
 * @param starts where each modality's points begin in the embedding
 * @param couplings for each modality after the anchor, its points' shares in each anchor point
 */
public record JointEmbeddingJob(List<Dense> points, List<Dense> starts, List<SparseRows> couplings, double beta)
        implements Job<JointEmbeddingJob.Places> {
    private static final int STEPS = 250;
    private static final int EXAGGERATED_STEPS = 50;
    private static final float EXAGGERATION = 4;
    private static final float MOMENTUM = 0.8f;
    private static final double ANGLE = 0.8;
    private static final int DRAWS = 32;

    public record Places(List<Dense> modalities) {}

    /** Evenly spaced draws from each row of a coupling, which keep its means and make a step linear in the points. */
    public static SparseRows thinned(Dense coupling) {
        float[] masses = Couplings.rowMasses(coupling);
        SparseBuilder thinned = new SparseBuilder(coupling.columns(), coupling.rows(), DRAWS * coupling.rows());
        for (int row = 0; row < masses.length; row++) {
            double passed = 0;
            long drawn = 0;
            for (int column = 0; column < coupling.columns() && masses[row] > 0; column++) {
                passed += coupling.get(row, column) / masses[row];
                long due = Math.round(passed * DRAWS);
                thinned.add(column, (due - drawn) * masses[row] / DRAWS);
                drawn = due;
            }
            thinned.endRow();
        }
        return thinned.build();
    }

    @Override
    public JobKind kind() {
        return JobKind.TRANSPORT;
    }

    @Override
    public Class<Places> resultType() {
        return Places.class;
    }

    @Override
    public Places run() {
        List<Layout> layouts =
                Parallel.map(points.size(), i -> new Layout(Affinities.of(points.get(i)), starts.get(i)));
        List<Tether> tethers = IntStream.range(0, couplings.size())
                .mapToObj(i -> new Tether(couplings.get(i), layouts.get(0), layouts.get(i + 1), (float) beta))
                .toList();
        for (int step = 0; step < STEPS; step++) {
            float exaggeration = step < EXAGGERATED_STEPS ? EXAGGERATION : 1;
            Parallel.forEach(layouts.size(), i -> layouts.get(i).differentiate(exaggeration));
            tethers.forEach(Tether::pull);
            layouts.forEach(layout -> layout.move(exaggeration));
        }
        return new Places(layouts.stream().map(layout -> layout.places).toList());
    }

    /** One modality's points on their way. Gradients are times the number of points, and so do not depend on it. */
    private static final class Layout {
        private final SparseRows affinities;
        private final Dense places;
        private final float[] tetherStiffness;
        private Dense gradient;
        private Dense velocity;

        Layout(SparseRows affinities, Dense start) {
            this.affinities = affinities;
            places = start.copy();
            tetherStiffness = new float[start.rows()];
            gradient = Dense.zeros(start.rows(), start.columns());
            velocity = gradient.copy();
        }

        void differentiate(float exaggeration) {
            gradient = new Repulsion(places, ANGLE).forces().scaled(-4f * places.rows());
            for (int point = 0; point < places.rows(); point++) {
                attract(point, 4 * exaggeration);
            }
        }

        private void attract(int point, float factor) {
            int dimensions = places.columns();
            float[] values = places.values();
            for (int p = affinities.starts()[point]; p < affinities.starts()[point + 1]; p++) {
                int other = affinities.indices()[p];
                float squared = 0;
                for (int d = 0; d < dimensions; d++) {
                    float difference = values[point * dimensions + d] - values[other * dimensions + d];
                    squared += difference * difference;
                }
                float strength = factor * affinities.values()[p] / (1 + squared);
                for (int d = 0; d < dimensions; d++) {
                    gradient.values()[point * dimensions + d] +=
                            strength * (values[point * dimensions + d] - values[other * dimensions + d]);
                }
            }
        }

        /** Each point's step is the inverse of the stiffness of its springs, which is stable for any beta. */
        void move(float exaggeration) {
            float[] steps = new float[places.rows()];
            for (int point = 0; point < steps.length; point++) {
                steps[point] = -1 / (2 * exaggeration * affinities.rowSum(point) + tetherStiffness[point]);
            }
            velocity = velocity.scaled(MOMENTUM);
            velocity.addInPlace(1, gradient.scaleRows(steps));
            places.addInPlace(1, velocity);
        }
    }

    /** The alignment term of one modality. An anchor point counts by its mass, so one that lost it is left alone. */
    private static final class Tether {
        private final SparseRows forward;
        private final SparseRows backward;
        private final Layout anchor;
        private final Layout other;
        private final float[] inverses;
        private final float scale;

        Tether(SparseRows coupling, Layout anchor, Layout other, float beta) {
            this.anchor = anchor;
            this.other = other;
            forward = coupling;
            backward = coupling.transpose();
            scale = 2 * beta * coupling.rows();
            inverses = new float[coupling.rows()];
            for (int point = 0; point < inverses.length; point++) {
                inverses[point] = 1 / Math.max(forward.rowSum(point), Float.MIN_NORMAL);
                anchor.tetherStiffness[point] += scale * forward.rowSum(point);
            }
            for (int point = 0; point < backward.rows(); point++) {
                other.tetherStiffness[point] += 2 * beta * backward.rows() * backward.rowSum(point);
            }
        }

        void pull() {
            Dense gaps = anchor.places.copy();
            gaps.addInPlace(-1, forward.times(other.places).scaleRows(inverses));
            for (int point = 0; point < inverses.length; point++) {
                anchor.gradient.addToRow(point, scale / inverses[point], gaps, point);
            }
            other.gradient.addInPlace(-scale * backward.rows() / forward.rows(), backward.times(gaps));
        }
    }
}
