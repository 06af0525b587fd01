package org.cellbraid.messages.project;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.cellbraid.messages.Message;
import org.cellbraid.messages.kafka.Notice;

/**
 * What one request needs to know of a project. Unlike the whole state, it stays small enough to cross the network.
 *
 * @param answered whether the request's id is known
 * @param firsts the first stored sample of each modality
 * @param namesakes the stored samples that have the request's sample name
 * @param setAside the ids of the requests for that name that were set aside, oldest first
 */
public record Standing(
        String name,
        long revision,
        boolean answered,
        StoredSettings settings,
        List<StoredSample> firsts,
        List<StoredSample> namesakes,
        List<String> setAside)
        implements Message {
    public static Standing of(ProjectState state, String id, String sample) {
        Map<String, StoredSample> firsts = new TreeMap<>();
        state.samples().forEach(stored -> firsts.putIfAbsent(stored.modality(), stored));
        return new Standing(
                state.name(),
                state.revision(),
                state.answers().receipts().containsKey(id),
                state.settings(),
                List.copyOf(firsts.values()),
                state.samples().stream()
                        .filter(stored -> stored.name().equals(sample))
                        .toList(),
                state.answers().setAside().stream()
                        .filter(receipt -> receipt.sample().equals(sample))
                        .map(Notice.Receipt::id)
                        .toList());
    }

    /** The stored sample of the same name and modality. */
    public Optional<StoredSample> namesakeOf(StoredSample sample) {
        return namesakes.stream()
                .filter(stored -> stored.modality().equals(sample.modality()))
                .findFirst();
    }
}
