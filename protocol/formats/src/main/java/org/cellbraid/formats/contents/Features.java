package org.cellbraid.formats.contents;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.cellbraid.formats.blocks.Limits;
import org.cellbraid.formats.blocks.Refusal;
import org.cellbraid.solvers.genome.Gene;
import org.cellbraid.solvers.genome.Interval;
import org.cellbraid.solvers.matrix.Indices;

/**
 * The columns of a stored matrix.
 *
 * @param parts the columns of each modality, in the order in which they first appear
 * @param genes where the genes start, if the file says so
 */
public record Features(int count, List<Part> parts, List<Gene> genes) {
    /** Fewer names than this that read as positions, or do not, are taken for chance. */
    private static final int FEWEST_OF_A_KIND = 100;

    public record Part(String modality, List<String> names, int[] places) {}

    public static Features of(String modality, List<String> names) {
        Limits.FEATURES.check(names.size());
        return new Features(names.size(), List.of(new Part(modality, names, Indices.all(names.size()))), List.of());
    }

    /** Peaks are told by their names. Anything else is RNA, unless the file's name says otherwise. */
    public static Features untyped(List<String> names, Path file) {
        double share = Interval.shareAmong(names);
        if (share > 0 && share < 1) {
            List<String> modalities = names.stream()
                    .map(name -> Interval.parse(name).isPresent() ? Modalities.ATAC : Modalities.RNA)
                    .toList();
            int peaks = Collections.frequency(modalities, Modalities.ATAC);
            if (Math.min(peaks, names.size() - peaks) >= Math.max(FEWEST_OF_A_KIND, names.size() / 100)) {
                return split(names, modalities);
            }
        }
        return of(share > 0.5 ? Modalities.ATAC : Modalities.inNameOf(file).orElse(Modalities.RNA), names);
    }

    /** @param types Cell Ranger's feature types, or none */
    public static Features typed(List<String> names, List<String> types, Path file) {
        if (types.isEmpty()) {
            return untyped(names, file);
        }
        Map<String, String> modalities = new HashMap<>();
        return split(
                names,
                types.stream()
                        .map(type -> modalities.computeIfAbsent(type, Modalities::canonical))
                        .toList());
    }

    private static Features split(List<String> names, List<String> modalities) {
        if (modalities.size() != names.size()) {
            throw Refusal.damaged("it has %d feature types for %d features".formatted(modalities.size(), names.size()));
        }
        Map<String, IntStream.Builder> places = new LinkedHashMap<>();
        for (int feature = 0; feature < names.size(); feature++) {
            places.computeIfAbsent(modalities.get(feature), modality -> IntStream.builder())
                    .add(feature);
        }
        if (places.size() > 20) {
            throw Refusal.damaged("it has " + places.size() + " feature types");
        }
        List<Part> parts = new ArrayList<>();
        places.forEach((modality, builder) -> {
            int[] own = builder.build().toArray();
            parts.add(new Part(modality, Arrays.stream(own).mapToObj(names::get).toList(), own));
        });
        return new Features(names.size(), parts, List.of());
    }

    /** Adds the genes of a Cell Ranger ARC matrix, whose intervals span their start sites and may be NA. */
    public Features withStartSites(List<String> ids, List<String> intervals) {
        List<Gene> found = new ArrayList<>();
        for (Part part : parts) {
            for (int i = 0;
                    i < part.places.length && part.modality.equals(Modalities.RNA) && intervals.size() == count;
                    i++) {
                String id = ids.get(part.places[i]);
                String symbol = part.names.get(i);
                Interval.parse(intervals.get(part.places[i]))
                        .ifPresent(sites -> found.add(new Gene(id, symbol, sites, false)));
            }
        }
        return new Features(count, parts, found);
    }
}
