package org.cellbraid.solvers.reduce;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import org.cellbraid.solvers.genome.Annotation;
import org.cellbraid.solvers.genome.Interval;
import org.cellbraid.solvers.genome.IntervalIndex;
import org.cellbraid.solvers.intake.CheckedSample;
import org.cellbraid.solvers.intake.FeatureKind;
import org.cellbraid.solvers.parallel.Parallel;

/** The features of a modality, joined over its samples: peaks by position, anything else by name. */
public record FeatureSpace(FeatureKind kind, List<String> names) {
    /** Two samples' calls of one narrow peak can miss each other by about this much. */
    private static final int PEAK_SLACK = 200;

    public static FeatureSpace join(List<CheckedSample> samples, Annotation annotation) {
        FeatureKind kind = samples.get(0).kind();
        if (kind == FeatureKind.PEAKS) {
            return new FeatureSpace(
                    kind, joinPeaks(samples).stream().map(Interval::name).toList());
        }
        // Named features are sorted, so that their order in a file changes nothing.
        Map<String, String> byKey = kind == FeatureKind.COORDINATES ? new LinkedHashMap<>() : new TreeMap<>();
        for (List<String> names : samples.stream()
                .map(sample -> sample.sample().features())
                .distinct()
                .toList()) {
            for (String name : names) {
                byKey.putIfAbsent(
                        keyOf(kind, name, annotation), kind == FeatureKind.GENES ? annotation.symbolOf(name) : name);
            }
        }
        return new FeatureSpace(kind, List.copyOf(byKey.values()));
    }

    /** Each sample adds the peaks that are not there yet. Merging instead would chain neighbours into long stretches. */
    private static List<Interval> joinPeaks(List<CheckedSample> samples) {
        List<Interval> first = newPeaks(samples.get(0), new IntervalIndex(List.of()));
        // The first sample has most of every other's peaks, so that comparison is made on all cores.
        IntervalIndex ofFirst = new IntervalIndex(samples.size() > 1 ? first : List.of());
        List<Interval> joined = new ArrayList<>();
        for (List<Interval> others : Parallel.map(samples.size() - 1, i -> newPeaks(samples.get(i + 1), ofFirst))) {
            IntervalIndex added = new IntervalIndex(joined);
            others.stream().filter(peak -> added.closest(peak, PEAK_SLACK) < 0).forEach(joined::add);
        }
        joined.addAll(first);
        Collections.sort(joined);
        return joined;
    }

    private static List<Interval> newPeaks(CheckedSample sample, IntervalIndex known) {
        List<Interval> peaks = new ArrayList<>();
        for (String name : sample.sample().features()) {
            Interval.parse(name)
                    .filter(peak -> known.closest(peak, PEAK_SLACK) < 0)
                    .ifPresent(peaks::add);
        }
        return peaks;
    }

    private static String keyOf(FeatureKind kind, String name, Annotation annotation) {
        return kind == FeatureKind.GENES ? annotation.keyOf(name) : name;
    }

    public int size() {
        return names.size();
    }

    /** The positions of the features, which must be peaks. */
    public List<Interval> peaks() {
        return names.stream().map(name -> Interval.parse(name).orElseThrow()).toList();
    }

    /** Gives the column of a sample's feature in this space, or -1. */
    public ToIntFunction<String> locator(Annotation annotation) {
        if (kind == FeatureKind.PEAKS) {
            IntervalIndex index = new IntervalIndex(peaks());
            return name -> Interval.parse(name)
                    .map(peak -> index.closest(peak, PEAK_SLACK))
                    .orElse(-1);
        }
        Map<String, Integer> columns = new HashMap<>();
        for (int column = 0; column < size(); column++) {
            columns.put(keyOf(kind, names.get(column), annotation), column);
        }
        return name -> columns.getOrDefault(keyOf(kind, name, annotation), -1);
    }
}
