package org.cellbraid.messages.status;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.cellbraid.messages.kafka.Notice;
import org.cellbraid.messages.project.Epoch;
import org.cellbraid.messages.project.StoredSample;

/**
 * A project as {@code status} and the dashboard show it.
 *
 * @param detail the phase in a sentence
 * @param busy whether there is work left: samples to fit or place, or notices to send
 * @param settledRevision the latest revision that an exportable settled epoch covers
 * @param epochs newest first
 * @param rejections newest first
 * @param setAside the rejected requests whose files are kept, so that they can be tried again
 * @param sequence how many of the journal's events it reflects
 * @param node the cluster node that last held the project; empty on a single machine
 */
public record ProjectStatus(
        String name,
        Phase phase,
        String detail,
        boolean busy,
        long revision,
        long settledRevision,
        Map<String, Integer> cells,
        Map<String, String> settings,
        List<StoredSample> samples,
        List<EpochStatus> epochs,
        List<Notice.Receipt> rejections,
        List<Notice.Receipt> setAside,
        long sequence,
        String node) {

    public enum Phase {
        /** There are fewer than two modalities. */
        @JsonProperty("waiting")
        WAITING,
        /** There are changes that no epoch covers yet. */
        @JsonProperty("aligning")
        ALIGNING,
        /** The current epoch covers every sample, but was warm-started. */
        @JsonProperty("provisional")
        PROVISIONAL,
        @JsonProperty("settled")
        SETTLED,
        @JsonProperty("failed")
        FAILED;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** An {@link Epoch} without the names of its files. */
    public record EpochStatus(
            int number,
            boolean settled,
            boolean exportable,
            long revision,
            @JsonUnwrapped Epoch.Figures figures) {}

    /** The newest epoch that can be exported. */
    public Optional<EpochStatus> currentEpoch() {
        return epochs.stream().filter(EpochStatus::exportable).findFirst();
    }
}
