package org.cellbraid.solvers.links;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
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
    private static final int LARGEST_PANEL = 500;

    private FeatureLinks() {}

    /**
     * Empty where too few features have to do with each other. The user's links replace what their features would be
     * tied to by name, and between genes and peaks they replace the annotation.
     */
    public static Optional<SharedFeatures> between(Sketch left, Sketch right, Settings settings) {
        if (left.kind() != FeatureKind.GENES && right.kind() == FeatureKind.GENES) {
            return between(right, left, settings).map(SharedFeatures::swapped);
        }
        List<Tie> ties = new ArrayList<>(NamedLinks.given(left, right, settings));
        boolean given = !ties.isEmpty();
        if (!given && left.kind() == FeatureKind.GENES && right.kind() == FeatureKind.PEAKS) {
            return Optional.of(genesAndPeaks(left, right, settings.annotation()));
        }
        BitSet taken = new BitSet();
        ties.forEach(tie -> Arrays.stream(tie.right()).forEach(taken::set));
        byName(left, right, settings.annotation()).stream()
                .filter(tie -> Arrays.stream(tie.right()).noneMatch(taken::get))
                .forEach(ties::add);
        if (ties.size() >= FEWEST_SHARED) {
            return Optional.of(Tie.share(ties, left, right));
        }
        if (given) {
            throw new BadInputException("--links ties only %d features of %s to %s; at least %d are needed"
                    .formatted(ties.size(), left.source(), right.source(), FEWEST_SHARED));
        }
        if (isTranscriptome(left) && isTranscriptome(right)) {
            throw new BadInputException(
                    "%s and %s have only %d variable genes in common: do they name genes the same way?"
                            .formatted(left.source(), right.source(), ties.size()));
        }
        return Optional.empty();
    }

    /** Whether any of the user's links applies to the two. */
    public static boolean areGiven(Sketch left, Sketch right, Settings settings) {
        return !NamedLinks.given(left, right, settings).isEmpty();
    }

    private static List<Tie> byName(Sketch left, Sketch right, Annotation annotation) {
        if (left.kind() == FeatureKind.GENES && right.kind() == FeatureKind.GENES) {
            List<Tie> same = NamedLinks.sameGenes(left, right, annotation);
            // An antibody panel under an unusual modality name is taken for genes.
            List<Tie> products =
                    isTranscriptome(right) ? List.of() : NamedLinks.genesAndProteins(left, right, annotation);
            return products.size() > same.size() ? products : same;
        }
        if (right.kind() != FeatureKind.PROTEINS) {
            return List.of();
        }
        return switch (left.kind()) {
            case GENES -> NamedLinks.genesAndProteins(left, right, annotation);
            case PROTEINS -> NamedLinks.sameProteins(left, right);
            case PEAKS, COORDINATES -> List.of();
        };
    }

    private static boolean isTranscriptome(Sketch sketch) {
        return sketch.kind() == FeatureKind.GENES && sketch.features().size() > LARGEST_PANEL;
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
        int[] genes = Indices.select(known, linked);
        return new SharedFeatures(
                Arrays.stream(genes).mapToObj(names::get).toList(),
                rna.values().mapColumns(Indices.placesOf(genes, names.size()), genes.length),
                atac.values().times(weights.select(linked).transpose()));
    }
}
