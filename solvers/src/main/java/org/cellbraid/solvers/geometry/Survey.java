package org.cellbraid.solvers.geometry;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.cellbraid.solvers.jobs.Job;
import org.cellbraid.solvers.jobs.JobKind;
import org.cellbraid.solvers.jobs.Workspace;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;

/**
 * What the coarse search found for two clouds.
 *
 * @param readings the best first
 * @param loose the best reading with its masses set free, which shows how abundant each population is on the other side
 * @param ratio how many times better the best reading fits than one to shuffled input
 * @param structured whether each side's cells lie closer together than they do shuffled, as noise does not
 */
public record Survey(
        Outline left, Outline right, List<Reading> readings, Reading loose, double ratio, boolean structured) {
    private static final double LEAST_RATIO = 1.1;

    /** Shallow data may be hardly tighter than noise. It then needs a ratio that noise does not reach. */
    private static final double DECISIVE_RATIO = 1.8;

    private static final double LEAST_ODDS = 0.01;

    /** Few cells are tighter than their shuffle by chance, so the bar rises by the inverse root of their number. */
    private static final double LEAST_TIGHTNESS = 1.05;

    private static final int SHUFFLES = 2;

    static Survey of(SurveyedPair.Side left, SurveyedPair.Side right, long seed, Workspace workspace) {
        ReadingsJob.Found found = workspace.run(new ReadingsJob(left.cloud(), right.cloud(), seed));
        List<Shuffle> shuffles = new ArrayList<>();
        for (int draw = 0; draw < SHUFFLES; draw++) {
            shuffles.add(new Shuffle(found.right(), left.sketch().reduced(), seed + draw));
            shuffles.add(new Shuffle(found.left(), right.sketch().reduced(), seed + draw));
        }
        List<Chance> chances = workspace.runAll(shuffles);
        double odds = chances.stream().mapToDouble(Chance::odds).reduce(LEAST_ODDS, Math::max);
        boolean structured = IntStream.range(0, chances.size()).allMatch(i -> {
            Landmarks real = (i % 2 == 0 ? left : right).landmarks();
            return chances.get(i).looseness()
                    > real.looseness() * (LEAST_TIGHTNESS + 1 / Math.sqrt(real.chosen().length));
        });
        return new Survey(
                found.left(), found.right(), found.readings(), found.loose(), found.odds() / odds, structured);
    }

    public boolean supportsAlignment() {
        return ratio >= (structured ? LEAST_RATIO : DECISIVE_RATIO);
    }

    /** See {@link Search#oddsOfFit} and {@link Landmarks#looseness}. */
    public record Chance(double odds, double looseness) {}

    /** A fit to cells with each column in random order, which keeps the values and destroys the structure. */
    public record Shuffle(Outline intact, Dense cells, long seed) implements Job<Chance> {
        @Override
        public JobKind kind() {
            return JobKind.PERMUTATION;
        }

        @Override
        public Class<Chance> resultType() {
            return Chance.class;
        }

        @Override
        public Chance run() {
            SplittableRandom random = new SplittableRandom(seed);
            Dense shuffled = Dense.zeros(cells.rows(), cells.columns());
            for (int column = 0; column < cells.columns(); column++) {
                int[] order = Indices.shuffled(cells.rows(), random);
                for (int row = 0; row < order.length; row++) {
                    shuffled.set(row, column, cells.get(order[row], column));
                }
            }
            Landmarks landmarks = Landmarks.of(shuffled, seed);
            Outline outline = Outline.ofHopsAlone(landmarks.cloud(Dense.zeros(cells.rows(), 0)), seed);
            return new Chance(Search.oddsOfFit(intact, outline, ReadingsJob.RHO, seed), landmarks.looseness());
        }
    }
}
