package org.cellbraid.solvers.linked;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.method.Sketch;

/**
 * Finds the populations that have no counterpart. It looks at the shared features alone and comes before any
 * transport, which would pull such cells onto other types and so hide them. A population is private in two cases:
 *
 * <ul>
 *   <li><b>Passed over.</b> Every population of the other side is better explained by one of its rivals, and the other
 *       side has too few cells there to hold both. Neither sign is enough alone: a shallow assay lumps types that it
 *       has, and a type may simply be more abundant.
 *   <li><b>Unlike all.</b> It stands far apart, and its best match is much worse than a usual one. This finds two
 *       private types that would otherwise take each other.
 * </ul>
 *
 * @param left the cells of each private population of the first modality
 */
record PrivatePopulations(List<int[]> left, List<int[]> right) {
    private static final int CENTRINGS = 2;
    private static final double LEAST_EXCESS = 1.4;
    private static final double LEAST_EXCESS_WHERE_LUMPED = 2;
    /** The least product of how far a claim falls short and the log of the excess. */
    private static final double LEAST_EVIDENCE = 0.05;

    /** Over the root of a population's size, what its sampling noise adds to that. */
    private static final double SAMPLING_NOISE = 0.7;

    private static final double POOR_MATCH = 0.75;
    /** A rare population has little say in the loadings, so even its true match has a lower cosine. */
    private static final double RARE = 0.007;

    private static final double FAR_APART = 6;
    /** Below this many populations for each of ours, the other assay lumps types, and a poor match says little. */
    private static final double COMPARABLE_DETAIL = 0.6;
    /** A cosine over n features has a standard error of about 1 / sqrt(n). */
    private static final double STANDARD_ERRORS = 3;

    static PrivatePopulations find(Sketch left, Sketch right, List<int[]> clusters, Consistency consistency) {
        Populations ours = Populations.of(left.reduced(), clusters.get(0));
        Populations theirs = Populations.of(right.reduced(), clusters.get(1));
        if (Math.min(ours.count(), theirs.count()) < 2) {
            return new PrivatePopulations(List.of(), List.of());
        }
        Profiles first = Profiles.of(ours, left.reduced(), consistency.leftSide());
        Profiles second = Profiles.of(theirs, right.reduced(), consistency.rightSide());
        Dense cosines = first.cosines(second);
        // The two sides' own means differ with their make-up; the mean of the pairs that choose each other does not.
        for (int round = 0; round < CENTRINGS && mutualRows(cosines).length > 1; round++) {
            int[] partners = bestColumns(cosines);
            float[] rowWeights = new float[ours.count()];
            float[] columnWeights = new float[theirs.count()];
            int[] mutual = mutualRows(cosines);
            float[] weights = pairWeights(mutual, partners, cosines, first, second);
            for (int i = 0; i < mutual.length; i++) {
                rowWeights[mutual[i]] = weights[i];
                columnWeights[partners[mutual[i]]] = weights[i];
            }
            first = first.centredOn(rowWeights);
            second = second.centredOn(columnWeights);
            cosines = first.cosines(second);
        }
        Dense firstClaims = first.claims(second);
        Dense secondClaims = second.claims(first);
        double usual = usualCosine(cosines);
        double chance = STANDARD_ERRORS / Math.sqrt(first.loadings().rows());
        double poor = Math.min(POOR_MATCH * usual, usual - chance);
        return new PrivatePopulations(
                new View(ours, first.shares(), second.shares(), cosines, firstClaims, secondClaims)
                        .privates(poor, chance),
                new View(theirs, second.shares(), first.shares(), cosines.transpose(), secondClaims, firstClaims)
                        .privates(poor, chance));
    }

    int count() {
        return left.size() + right.size();
    }

    private static float[] pairWeights(int[] rows, int[] partners, Dense cosines, Profiles first, Profiles second) {
        Dense weights = Dense.zeros(rows.length, 1);
        for (int i = 0; i < rows.length; i++) {
            int column = partners[rows[i]];
            double share = Math.min(first.shares()[rows[i]], second.shares()[column]);
            weights.set(i, 0, (float) (Math.sqrt(share) * Math.pow(cosines.get(rows[i], column), 2) + 1e-9));
        }
        return weights.scaled(1 / (weights.columnMeans()[0] * rows.length)).values();
    }

    /** The median cosine of the pairs that choose each other. */
    private static double usualCosine(Dense cosines) {
        int[] partners = bestColumns(cosines);
        int[] rows = mutualRows(cosines);
        int middle = rows[Indices.sortedBy(rows.length, i -> cosines.get(rows[i], partners[rows[i]]))[rows.length / 2]];
        return cosines.get(middle, partners[middle]);
    }

    private static int[] mutualRows(Dense table) {
        int[] columns = bestColumns(table);
        int[] rows = bestColumns(table.transpose());
        return Indices.where(columns.length, row -> rows[columns[row]] == row);
    }

    private static int[] bestColumns(Dense table) {
        int[] best = new int[table.rows()];
        Arrays.setAll(best, row -> Indices.ofLeast(table.columns(), column -> -table.get(row, column)));
        return best;
    }

    /**
     * The comparison as one side sees it.
     *
     * @param holders for each of their populations, the one of ours that explains it best
     * @param choices for each of ours, the one of theirs that explains it best
     */
    private record View(
            Populations ours,
            float[] shares,
            float[] theirShares,
            Dense cosines,
            Dense claims,
            int[] holders,
            int[] choices) {
        View(Populations ours, float[] shares, float[] theirShares, Dense cosines, Dense claims, Dense theirClaims) {
            this(
                    ours,
                    shares,
                    theirShares,
                    cosines,
                    claims,
                    bestColumns(claims.transpose()),
                    bestColumns(theirClaims.transpose()));
        }

        List<int[]> privates(double poorCosine, double chance) {
            int[] nearest = bestColumns(cosines);
            IntPredicate matchesPoorly = population -> cosines.get(population, nearest[population])
                    < poorCosine * Math.sqrt(shares[population] / (shares[population] + RARE));
            List<int[]> found = new ArrayList<>();
            for (int population = 0; population < shares.length; population++) {
                boolean poorMatch = matchesPoorly.test(population);
                if (isPassedOver(population, poorMatch, chance)
                        || (poorMatch && standsFarApart(population, matchesPoorly))) {
                    found.add(ours.members().get(population));
                }
            }
            return found;
        }

        private boolean isPassedOver(int population, boolean poorMatch, double chance) {
            double excess = excess(population);
            double least =
                    LEAST_EVIDENCE + SAMPLING_NOISE / Math.sqrt(ours.members().get(population).length);
            return excess > (theyLumpTypes() && !poorMatch ? LEAST_EXCESS_WHERE_LUMPED : LEAST_EXCESS)
                    && shortfall(population) * Math.log(excess) > Math.max(least, chance);
        }

        /** How far its strongest claim falls short of the holder's, from zero to one. */
        private double shortfall(int population) {
            double strongest = 0;
            for (int theirs = 0; theirs < holders.length; theirs++) {
                strongest = Math.max(
                        strongest,
                        claims.get(population, theirs)
                                / Math.max(claims.get(holders[theirs], theirs), Float.MIN_NORMAL));
            }
            return 1 - strongest;
        }

        /** The share of our cells that crowd onto its choice, over the share of theirs that those cells hold. */
        private double excess(int population) {
            int choice = choices[population];
            double demand = 0;
            for (int other = 0; other < shares.length; other++) {
                demand += competesFor(other, choice) ? shares[other] : 0;
            }
            double supply = 0;
            for (int theirs = 0; theirs < holders.length; theirs++) {
                supply += competesFor(holders[theirs], choice) ? theirShares[theirs] : 0;
            }
            return demand / supply;
        }

        private boolean competesFor(int population, int theirs) {
            return choices[population] == theirs || holders[theirs] == population;
        }

        private boolean theyLumpTypes() {
            return theirShares.length < COMPARABLE_DETAIL * shares.length;
        }

        /** From every population that has a good match; another part of the same private type may be near. */
        private boolean standsFarApart(int population, IntPredicate matchesPoorly) {
            boolean apart = !theyLumpTypes();
            for (int holder : holders) {
                apart &= matchesPoorly.test(holder) || ours.separations().get(population, holder) > FAR_APART;
            }
            return apart;
        }
    }
}
