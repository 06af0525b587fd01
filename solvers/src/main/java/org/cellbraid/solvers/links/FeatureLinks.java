package org.cellbraid.solvers.links;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.cellbraid.solvers.genome.Annotation;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.intake.FeatureKind;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.method.Sketch;

/** Finds what two modalities both measure. */
public final class FeatureLinks {
    private static final int FEWEST_SHARED = 10;

    private FeatureLinks() {}

    /** Empty where the kinds of feature have nothing to do with each other. */
    public static Optional<SharedFeatures> between(Sketch left, Sketch right, Settings settings) {
        if (left.kind() != FeatureKind.GENES) {
            return right.kind() == FeatureKind.GENES
                    ? between(right, left, settings).map(SharedFeatures::swapped)
                    : Optional.empty();
        }
        return switch (right.kind()) {
            case PEAKS -> Optional.of(genesAndPeaks(left, right, settings.annotation()));
            case GENES -> Optional.of(sameGenes(left, right, settings.annotation()));
            case PROTEINS, COORDINATES -> Optional.empty();
        };
    }

    private static SharedFeatures genesAndPeaks(Sketch rna, Sketch atac, Annotation annotation) {
        if (annotation.genes().isEmpty()) {
            throw new BadInputException(
                    "%s holds peaks and %s holds genes: give --annotation GTF, so that they can be tied together"
                            .formatted(atac.source(), rna.source()));
        }
        List<String> names = rna.features().names();
        int[] known = Arrays.stream(rna.informative())
                .filter(gene -> annotation.find(names.get(gene)).isPresent())
                .toArray();
        SparseRows weights = PeakGeneLinks.weights(
                Arrays.stream(known)
                        .mapToObj(gene -> annotation.find(names.get(gene)).orElseThrow())
                        .toList(),
                atac.features().peaks());
        int[] linked =
                Indices.where(known.length, gene -> weights.entriesBefore(gene + 1) > weights.entriesBefore(gene));
        if (linked.length < FEWEST_SHARED) {
            throw new BadInputException(
                    "%s ties only %d genes of %s to peaks of %s: is the annotation of the same species and genome build?"
                            .formatted(annotation.source(), linked.length, rna.source(), atac.source()));
        }
        return shared(
                rna,
                Indices.select(known, linked),
                atac.values().times(weights.select(linked).transpose()));
    }

    private static SharedFeatures sameGenes(Sketch left, Sketch right, Annotation annotation) {
        var locator = right.features().locator(annotation);
        int[] there = left.features().names().stream().mapToInt(locator).toArray();
        int[] common = Arrays.stream(left.informative())
                .filter(gene -> there[gene] >= 0)
                .toArray();
        if (common.length < FEWEST_SHARED) {
            throw new BadInputException(
                    "%s and %s have only %d variable genes in common: do they name genes the same way?"
                            .formatted(left.source(), right.source(), common.length));
        }
        return shared(left, common, columns(right, Indices.select(there, common)));
    }

    private static SharedFeatures shared(Sketch left, int[] features, SparseRows right) {
        return new SharedFeatures(
                Arrays.stream(features).mapToObj(left.features().names()::get).toList(),
                columns(left, features),
                right);
    }

    private static SparseRows columns(Sketch sketch, int[] features) {
        return sketch.values()
                .mapColumns(Indices.placesOf(features, sketch.features().size()), features.length);
    }
}
