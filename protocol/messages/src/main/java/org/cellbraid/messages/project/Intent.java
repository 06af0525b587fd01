package org.cellbraid.messages.project;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;

/** What ingestion made of a request. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
@JsonSubTypes({
    @JsonSubTypes.Type(Intent.Submit.class),
    @JsonSubTypes.Type(Intent.Retract.class),
    @JsonSubTypes.Type(Intent.Reject.class),
    @JsonSubTypes.Type(Intent.SetAside.class)
})
public sealed interface Intent {
    /** Adds samples whose files are stored and synced, and lays settings over the project's. */
    record Submit(List<StoredSample> samples, StoredSettings settings) implements Intent {}

    record Retract() implements Intent {}

    /** @param malformed whether the record itself is at fault, and not the files that it names */
    record Reject(String reason, boolean malformed) implements Intent {}

    /** Rejects a request whose files are kept and synced, so that it can be tried again. */
    record SetAside(String reason) implements Intent {}
}
