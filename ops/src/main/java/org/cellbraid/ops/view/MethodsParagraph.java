package org.cellbraid.ops.view;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.cellbraid.formats.results.Version;
import org.cellbraid.solvers.input.Values;
import org.cellbraid.solvers.method.ClusterPair;
import org.cellbraid.solvers.method.Findings;
import org.cellbraid.solvers.method.Status;
import org.cellbraid.solvers.method.Verdict;
import org.cellbraid.solvers.pipeline.Alignment;
import org.cellbraid.solvers.pipeline.Model;
import org.cellbraid.solvers.place.PlacedCells;
import org.cellbraid.solvers.reduce.Basis;

/** A paragraph for a paper's methods, which says what ran on these samples and with which parameters. */
final class MethodsParagraph {
    /**
     * @param tested what was done to reach the verdict
     * @param aligned what followed, unless the verdict was unsupported
     */
    private record Account(String method, String tested, String aligned) {}

    private static final List<Account> ACCOUNTS = List.of(
            new Account(
                    "linked",
                    "Features that measure the same thing were tied together across assays, each assay's coordinates were rotated to agree on them, and the agreement was tested against shuffled features.",
                    "Populations with no counterpart were sought in those features and set apart. The other cells were aligned by unbalanced entropic optimal transport between landmark cells, alternating with ridge canonical correlation analysis."),
            new Account(
                    "geometry",
                    "Assays that shared no features were compared by their geometry: distances on nearest-neighbour graphs were matched by unbalanced entropic Gromov-Wasserstein transport from many starts, and compared with fits to shuffled data.",
                    "The best solution was weighed against the other local optima, and refined on landmark cells."),
            new Account(
                    "aiscea",
                    "Following AIscEA (Jafari et al. 2022), Leiden clusters were paired by their ranked marker genes with the Hungarian algorithm, over a range of resolutions.",
                    "The cells of each confirmed pair were aligned by graph matching."),
            new Account(
                    "scot",
                    "Following SCOTv2 (Demetci et al. 2022), distances on nearest-neighbour graphs were matched by unbalanced entropic Gromov-Wasserstein transport, and compared with fits to shuffled data.",
                    "The couplings with an anchor assay brought all cells into one space."));

    /** Counts that the methods report among their parameters. */
    private static final String HINT_GROUPS = "hint_groups";

    private static final String PRIVATE_POPULATIONS = "private_populations";

    private MethodsParagraph() {}

    static String of(Alignment alignment) {
        Model model = alignment.model();
        List<String> sentences = new ArrayList<>();
        sentences.add("In all, "
                + Prose.list(alignment.modalities().stream()
                        .map(MethodsParagraph::cells)
                        .toList()) + " were analysed with Cellbraid " + Version.CURRENT + " (seed "
                + alignment.settings().seed() + ").");
        for (int i = 0; i < model.modalities().size(); i++) {
            sentences.add(
                    reduction(model.modalities().get(i), alignment.modalities().get(i)));
        }
        sentences.add(batches(model));
        for (Account account : ACCOUNTS) {
            if (model.method().contains(account.method())) {
                sentences.add(account.tested());
                sentences.add(model.verdict() == Verdict.UNSUPPORTED ? "" : account.aligned());
            }
        }
        sentences.add(hints(model.findings()));
        sentences.add(clusterTests(model.findings()));
        sentences.add(parameters(model.findings()));
        sentences.add(outcome(alignment));
        if (alignment.predictions().stream()
                .anyMatch(predicted -> predicted.labels().stream().anyMatch(label -> !label.isEmpty()))) {
            sentences.add(
                    "Known labels, which took no part in the alignment, were transferred to matched cells by a vote of their nearest labelled cells.");
        }
        if (model.verdict() != Verdict.UNSUPPORTED) {
            sentences.add(
                    "The two-dimensional map, used for display only, optimises the UMAP objective (McInnes et al. 2018) on landmark cells, among which the other cells were placed.");
        }
        return sentences.stream().filter(sentence -> !sentence.isEmpty()).collect(Collectors.joining(" "));
    }

    private static String cells(PlacedCells cells) {
        int dropped = cells.samples().stream()
                .mapToInt(sample -> sample.dropped().size())
                .sum();
        return Prose.count(cells.size(), Prose.modality(cells.modality()) + " cell") + " ("
                + Prose.count(cells.samples().size(), "sample")
                + (dropped > 0 ? ", after " + Prose.count(dropped, "cell") + " failed the intake checks" : "") + ")";
    }

    private static String reduction(Model.Modality modality, PlacedCells cells) {
        Basis basis = modality.basis();
        boolean counts = cells.samples().stream().anyMatch(sample -> sample.values() == Values.COUNTS);
        String start = "The " + Prose.modality(modality.name()) + (counts ? " counts were " : " values were ");
        int features = basis.chosen().length;
        int dimensions = basis.loadings().columns();
        String components = " reduced to " + Prose.count(dimensions, "principal component") + " of ";
        return start
                + switch (basis.features().kind()) {
                    case GENES ->
                        (counts ? "scaled to the median depth, log-transformed and" : "taken as normalised and")
                                + components + Prose.count(features, "variable gene") + ".";
                    case PROTEINS ->
                        (counts ? "transformed to centred log-ratios and" : "taken as normalised and") + components
                                + Prose.count(features, "protein") + ".";
                    case PEAKS ->
                        "reduced to " + Prose.count(dimensions, "dimension") + " by latent semantic indexing of "
                                + Prose.count(features, "peak") + ", with depth regressed out.";
                    case COORDINATES ->
                        dimensions == features
                                ? "used as given, in " + Prose.count(dimensions, "dimension") + "."
                                : components.stripLeading() + Prose.count(features, "feature") + ".";
                };
    }

    private static String batches(Model model) {
        List<String> corrected = model.modalities().stream()
                .filter(modality -> modality.reduction().batches() != null)
                .map(modality -> Prose.modality(modality.name()))
                .toList();
        return corrected.isEmpty()
                ? ""
                : "Batch effects within " + Prose.list(corrected)
                        + " were removed by cluster-wise shifts, in the manner of Harmony (Korsunsky et al. 2019).";
    }

    private static String hints(Findings findings) {
        boolean used = findings.parameters().entrySet().stream()
                .anyMatch(parameter -> parameter.getKey().endsWith(HINT_GROUPS)
                        && !parameter.getValue().equals("0"));
        return used ? "Prior knowledge of which cells correspond was given as hints." : "";
    }

    private static String clusterTests(Findings findings) {
        List<ClusterPair.PairTest> tests = findings.clusterPairs().stream()
                .map(ClusterPair::test)
                .filter(Objects::nonNull)
                .toList();
        return tests.isEmpty()
                ? ""
                : "Pairs of Leiden clusters were scored by their shared marker genes and tested against random assignments and against shuffled genes; "
                        + tests.stream().filter(ClusterPair.PairTest::kept).count() + " of "
                        + Prose.count(tests.size(), "pair") + " passed both tests.";
    }

    /** With three assays or more a parameter is reported for each pair, as PAIR.NAME; it is named once here. */
    private static String parameters(Findings findings) {
        Map<String, Set<String>> byName = new TreeMap<>();
        new TreeMap<>(findings.parameters())
                .forEach((key, value) -> byName.computeIfAbsent(
                                key.substring(key.lastIndexOf('.') + 1), name -> new LinkedHashSet<>())
                        .add(value));
        byName.keySet().removeAll(Set.of(HINT_GROUPS, PRIVATE_POPULATIONS));
        List<String> values = byName.entrySet().stream()
                .map(parameter ->
                        parameter.getKey().replace('_', ' ') + " = " + String.join(" or ", parameter.getValue()))
                .toList();
        return values.isEmpty() ? "" : "The parameters were " + Prose.list(values) + ".";
    }

    private static String outcome(Alignment alignment) {
        Map<String, Double> evidence = alignment.model().findings().evidence();
        String figures = evidence.containsKey("ratio")
                ? " (" + Prose.number(evidence.get("ratio")) + " times the strength expected by chance"
                        + (evidence.containsKey("p") ? ", permutation p = " + Prose.number(evidence.get("p")) : "")
                        + ")"
                : "";
        return switch (alignment.model().verdict()) {
            case ALIGNED ->
                "The data supported an alignment" + figures + ", in which "
                        + PlainVerdict.share(alignment, Status.MATCHED) + " of the cells were matched.";
            case AMBIGUOUS ->
                "The data showed shared structure" + figures
                        + ", but different alignments fitted about equally well; the best was kept, and the "
                        + PlainVerdict.share(alignment, Status.AMBIGUOUS)
                        + " of the cells on which they disagreed were marked as ambiguous.";
            case UNSUPPORTED -> "The data did not support an alignment" + figures + ", and none was made.";
        };
    }
}
