package org.cellbraid.solvers.input;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.cellbraid.solvers.genome.Annotation;

/**
 * Everything besides the samples that decides an alignment.
 *
 * @param options values by the name of their {@link Parameter}; one that is left out has its default
 * @param values what each modality's numbers are, where the user overrules the intake checks
 * @param links pairs of features that measure the same thing
 */
public record Settings(
        Map<String, String> options,
        Annotation annotation,
        Map<String, Values> values,
        CellTable labels,
        CellTable hints,
        List<Link> links) {

    public static final Settings DEFAULTS =
            new Settings(Map.of(), Annotation.NONE, Map.of(), CellTable.EMPTY, CellTable.EMPTY, List.of());

    public static final Parameter SEED =
            Parameter.whole("seed", 0, Integer.MAX_VALUE, "Seed of every random choice (default: 0).");

    public record Link(String left, String right) {}

    public Settings with(Annotation genes) {
        return new Settings(options, genes, values, labels, hints, links);
    }

    public Settings with(Parameter parameter, String value) {
        parameter.check(value);
        Map<String, String> changed = new TreeMap<>(options);
        changed.put(parameter.name(), value);
        return new Settings(changed, annotation, values, labels, hints, links);
    }

    public Optional<String> text(Parameter parameter) {
        return Optional.ofNullable(options.get(parameter.name()));
    }

    public Optional<Double> number(Parameter parameter) {
        return text(parameter).map(Double::valueOf);
    }

    public Optional<Integer> whole(Parameter parameter) {
        return text(parameter).map(Integer::valueOf);
    }

    public long seed() {
        return whole(SEED).orElse(0);
    }
}
