package org.cellbraid.messages.kafka;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A record on the alignments topic. Each is sent at least once, so a reader may see one again. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Notice.Receipt.class, name = "receipt"),
    @JsonSubTypes.Type(value = Notice.Placed.class, name = "placed"),
    @JsonSubTypes.Type(value = Notice.EpochPublished.class, name = "epoch"),
    @JsonSubTypes.Type(value = Notice.FitFailed.class, name = "failed")
})
public sealed interface Notice {
    String project();

    enum Outcome {
        @JsonProperty("stored")
        STORED,
        @JsonProperty("duplicate")
        DUPLICATE,
        @JsonProperty("rejected")
        REJECTED;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** What became of a request. One that was rejected goes to the rejected topic too. */
    record Receipt(int version, String project, String id, String sample, Outcome outcome, String reason, long time)
            implements Notice {}

    /**
     * A new sample has provisional results through an epoch that was not fitted on it.
     *
     * @param statuses for each modality, how many of the sample's cells have each status
     */
    record Placed(
            int version,
            String project,
            String sample,
            int epoch,
            boolean provisional,
            Map<String, Map<String, Integer>> statuses,
            long time)
            implements Notice {}

    record EpochPublished(
            int version,
            String project,
            int epoch,
            boolean settled,
            String verdict,
            Map<String, Integer> cells,
            List<String> samples,
            long time)
            implements Notice {}

    record FitFailed(int version, String project, String reason, long time) implements Notice {}
}
