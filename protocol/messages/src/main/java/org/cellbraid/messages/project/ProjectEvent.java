package org.cellbraid.messages.project;

import java.util.List;
import org.cellbraid.messages.Message;
import org.cellbraid.messages.kafka.Notice;

/** What the journal holds. The names of these records and of their fields are a stored format. */
public sealed interface ProjectEvent extends Message {
    /** Samples were added, or the settings became these, or both. */
    record Accepted(Notice.Receipt receipt, List<StoredSample> samples, StoredSettings settings)
            implements ProjectEvent {}

    record Retracted(Notice.Receipt receipt) implements ProjectEvent {}

    /** A request changed nothing: it was rejected, a duplicate, or one that was answered before. */
    record Answered(Notice.Receipt receipt) implements ProjectEvent {}

    /** @param novel whether the sample holds a population that the epoch has not seen */
    record Placed(Notice.Placed notice, List<String> sampleFiles, boolean novel) implements ProjectEvent {}

    /** @param kept how many epochs, this one included, can still be exported */
    record Published(Epoch epoch, int kept) implements ProjectEvent {}

    /** @param lasting whether the input is at fault, so that trying again cannot help */
    record Failed(long revision, String reason, boolean lasting, long time) implements ProjectEvent {}

    /** Kafka has this many of the project's notices, counted from its first. */
    record NoticesSent(long total) implements ProjectEvent {}
}
