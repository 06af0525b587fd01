package org.cellbraid.messages.project;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.cellbraid.messages.kafka.Notice;

/**
 * What a project has been given to align.
 *
 * @param revision rises with each change of the samples or the settings
 */
public record Holdings(long revision, long changedAt, List<StoredSample> samples, StoredSettings settings) {
    static final Holdings NONE = new Holdings(0, 0, List.of(), StoredSettings.NONE);

    public Map<String, Integer> cellsByModality() {
        return samples.stream()
                .collect(Collectors.toMap(StoredSample::modality, StoredSample::cells, Integer::sum, TreeMap::new));
    }

    public boolean canBeAligned() {
        return cellsByModality().size() >= 2;
    }

    /** The samples that an epoch was fitted on. */
    public List<StoredSample> samplesIn(Epoch epoch) {
        Set<String> fitted = new HashSet<>(epoch.sampleFiles());
        return Lists.without(samples, sample -> !fitted.contains(sample.file()));
    }

    /** The samples that an epoch was not fitted on. */
    public List<StoredSample> samplesAfter(Epoch epoch) {
        Set<String> fitted = new HashSet<>(epoch.sampleFiles());
        return Lists.without(samples, sample -> fitted.contains(sample.file()));
    }

    Holdings after(ProjectEvent event) {
        if (event instanceof ProjectEvent.Accepted accepted) {
            return new Holdings(
                    revision + 1,
                    accepted.receipt().time(),
                    Lists.plus(samples, accepted.samples()),
                    accepted.settings());
        }
        if (event instanceof ProjectEvent.Retracted retracted) {
            Notice.Receipt receipt = retracted.receipt();
            return new Holdings(
                    revision + 1,
                    receipt.time(),
                    Lists.without(samples, sample -> sample.name().equals(receipt.sample())),
                    settings);
        }
        return this;
    }
}
