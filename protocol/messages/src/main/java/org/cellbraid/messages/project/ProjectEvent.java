package org.cellbraid.messages.project;

import java.util.List;
import org.cellbraid.messages.Message;
import org.cellbraid.messages.kafka.Notice;

/** What the journal holds. The names of these records and of their fields are a stored format. */
public sealed interface ProjectEvent extends Message {
    /** An event that answers a request. */
    sealed interface Answer extends ProjectEvent {
        Notice.Receipt receipt();
    }

    /** Samples were added, or the settings became these, or both. */
    record Accepted(Notice.Receipt receipt, List<StoredSample> samples, StoredSettings settings) implements Answer {}

    record Retracted(Notice.Receipt receipt) implements Answer {}

    /** A request changed nothing: it was rejected, a duplicate, or one that was answered before. */
    record Answered(Notice.Receipt receipt) implements Answer {}

    /** A request kept failing for a cause of its own. It is answered as rejected, but its files are kept. */
    record SetAside(Notice.Receipt receipt) implements Answer {}

    /** A request that was set aside has been tried again, or retracted. */
    record Released(String id) implements ProjectEvent {}

    /** An epoch's model is damaged, so the epoch can no longer be exported or started from. */
    record Discarded(int epoch, String reason) implements ProjectEvent {}

    /** @param novel whether the sample holds a population that the epoch has not seen */
    record Placed(Notice.Placed notice, List<String> sampleFiles, boolean novel) implements ProjectEvent {}

    /** @param kept how many epochs, this one included, can still be exported */
    record Published(Epoch epoch, int kept) implements ProjectEvent {}

    /** @param lasting whether the input is at fault, so that trying again cannot help */
    record Failed(long revision, String reason, boolean lasting, long time) implements ProjectEvent {}

    /** Kafka has this many of the project's notices, counted from its first. */
    record NoticesSent(long total) implements ProjectEvent {}
}
