package org.cellbraid.solvers.simulate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.AliasMethodDiscreteSampler;
import org.apache.commons.rng.sampling.distribution.SharedStateDiscreteSampler;

/**
 * Cell types in lineages of two. Each type has two gradients, and so four extreme states; a cell is a mixture of its
 * type's states. Peaks follow their gene only in part, as they do in real tissue.
 */
final class Tissue {
    static final int TYPES = 10;
    static final int STATES = 4;

    private final List<SharedStateDiscreteSampler> expression = new ArrayList<>();
    private final List<SharedStateDiscreteSampler> openness = new ArrayList<>();

    /** Log fold changes of genes and of peaks. */
    private record Programme(double[] genes, double[] peaks) {
        static Programme draw(int geneCount, double share, SplittableRandom random) {
            Programme programme =
                    new Programme(new double[geneCount], new double[geneCount * SimulatedGenome.PEAKS_OF_A_GENE]);
            for (int gene = 0; gene < geneCount; gene++) {
                programme.genes[gene] = random.nextDouble() < share ? 1 + random.nextDouble(1.5) : 0;
            }
            for (int peak = 0; peak < programme.peaks.length; peak++) {
                double followed =
                        random.nextDouble() < 0.6 ? 0.8 * programme.genes[peak / SimulatedGenome.PEAKS_OF_A_GENE] : 0;
                programme.peaks[peak] = followed + (random.nextDouble() < share / 2 ? 1.5 : 0);
            }
            return programme;
        }
    }

    Tissue(int geneCount, SplittableRandom random, UniformRandomProvider source) {
        Programme base = new Programme(new double[geneCount], new double[geneCount * SimulatedGenome.PEAKS_OF_A_GENE]);
        Arrays.setAll(base.genes(), gene -> 1.7 * Math.min(2.5, random.nextGaussian()));
        Arrays.setAll(
                base.peaks(),
                peak -> 0.9 * random.nextGaussian() + (peak % SimulatedGenome.PEAKS_OF_A_GENE == 0 ? 1 : 0));
        Programme lineage = base;
        for (int type = 0; type < TYPES; type++) {
            lineage = type % 2 == 0 ? Programme.draw(geneCount, 0.03, random) : lineage;
            Programme own = Programme.draw(geneCount, 0.02, random);
            List<Programme> ends = Stream.generate(() -> Programme.draw(geneCount, 0.008, random))
                    .limit(STATES)
                    .toList();
            for (int state = 0; state < STATES; state++) {
                List<Programme> active = List.of(base, lineage, own, ends.get(state % 2), ends.get(2 + state / 2));
                expression.add(sampler(active.stream().map(Programme::genes).toList(), source));
                openness.add(sampler(active.stream().map(Programme::peaks).toList(), source));
            }
        }
    }

    private static SharedStateDiscreteSampler sampler(List<double[]> logs, UniformRandomProvider source) {
        double[] rates = new double[logs.get(0).length];
        for (double[] log : logs) {
            Arrays.setAll(rates, feature -> rates[feature] + log[feature]);
        }
        Arrays.setAll(rates, feature -> Math.exp(rates[feature]));
        return AliasMethodDiscreteSampler.of(source, rates);
    }

    /** Draws the gene or the peak of one molecule from a cell in an extreme state. */
    SharedStateDiscreteSampler molecules(boolean rna, int type, int state, UniformRandomProvider source) {
        return (rna ? expression : openness).get(type * STATES + state).withUniformRandomProvider(source);
    }
}
