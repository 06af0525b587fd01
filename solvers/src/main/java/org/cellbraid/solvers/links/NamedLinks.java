package org.cellbraid.solvers.links;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ToIntFunction;
import org.cellbraid.solvers.genome.Annotation;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.method.Sketch;

/** Ties features of two sketches by their names. */
final class NamedLinks {
    private NamedLinks() {}

    /** The user's pairs, whichever way round each is written. A feature in several pairs meets the sum of its partners. */
    static List<Tie> given(Sketch left, Sketch right, Settings settings) {
        if (settings.links().isEmpty()) {
            return List.of();
        }
        ToIntFunction<String> onLeft = left.features().locator(settings.annotation());
        ToIntFunction<String> onRight = right.features().locator(settings.annotation());
        Map<Integer, Set<Integer>> partners = new TreeMap<>();
        for (Settings.Link link : settings.links()) {
            boolean asWritten = onLeft.applyAsInt(link.left()) >= 0 && onRight.applyAsInt(link.right()) >= 0;
            int here = onLeft.applyAsInt(asWritten ? link.left() : link.right());
            int there = onRight.applyAsInt(asWritten ? link.right() : link.left());
            if (here >= 0 && there >= 0) {
                partners.computeIfAbsent(here, feature -> new TreeSet<>()).add(there);
            }
        }
        List<Tie> ties = new ArrayList<>();
        partners.forEach((here, there) ->
                ties.add(new Tie(left.features().names().get(here), new int[] {here}, numbers(there))));
        return ties;
    }

    static List<Tie> sameGenes(Sketch left, Sketch right, Annotation annotation) {
        return oneToOne(left, left.informative(), right.features().locator(annotation));
    }

    static List<Tie> sameProteins(Sketch left, Sketch right) {
        Map<String, Integer> targets = new HashMap<>();
        List<String> names = right.features().names();
        for (int protein = 0; protein < names.size(); protein++) {
            targets.putIfAbsent(Antibodies.target(names.get(protein)).orElse(""), protein);
        }
        return oneToOne(
                left,
                Indices.all(left.features().size()),
                name -> Antibodies.target(name).map(targets::get).orElse(-1));
    }

    /** Antibodies against one product, such as the isoforms of CD45, are added up as its gene's counts are. */
    static List<Tie> genesAndProteins(Sketch rna, Sketch protein, Annotation annotation) {
        ToIntFunction<String> locator = rna.features().locator(annotation);
        Map<List<Integer>, List<Integer>> antibodies = new LinkedHashMap<>();
        for (int antibody = 0; antibody < protein.features().size(); antibody++) {
            List<Integer> genes = Antibodies.readings(protein.features().names().get(antibody)).stream()
                    .map(symbols -> symbols.stream()
                            .map(locator::applyAsInt)
                            .filter(gene -> gene >= 0)
                            .toList())
                    .filter(found -> !found.isEmpty())
                    .findFirst()
                    .orElse(List.of());
            if (!genes.isEmpty()) {
                antibodies.computeIfAbsent(genes, key -> new ArrayList<>()).add(antibody);
            }
        }
        List<Tie> ties = new ArrayList<>();
        antibodies.forEach((genes, proteins) ->
                ties.add(new Tie(rna.features().names().get(genes.get(0)), numbers(genes), numbers(proteins))));
        return ties;
    }

    private static int[] numbers(Collection<Integer> features) {
        return features.stream().mapToInt(Integer::intValue).toArray();
    }

    private static List<Tie> oneToOne(Sketch left, int[] features, ToIntFunction<String> locator) {
        return Arrays.stream(features)
                .mapToObj(feature -> {
                    String name = left.features().names().get(feature);
                    return new Tie(name, new int[] {feature}, new int[] {locator.applyAsInt(name)});
                })
                .filter(tie -> tie.right()[0] >= 0)
                .toList();
    }
}
