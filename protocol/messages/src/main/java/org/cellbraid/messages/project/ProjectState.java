package org.cellbraid.messages.project;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cellbraid.messages.kafka.Json;
import org.cellbraid.messages.kafka.Notice;

/**
 * The sum of a project's events.
 *
 * @param sequence how many events it sums
 * @param revision rises with each change of the samples or the settings
 * @param coldRevision the last revision after which an earlier model is no start: a retraction or a change of settings
 * @param setAside the receipts of the requests that can be tried again, oldest first
 * @param epochs those that can be exported, oldest first
 * @param history the latest epochs, exportable or not
 * @param placed the files of the samples that were placed since the last epoch, and whether each was novel
 * @param failures of fits since the last change or epoch
 * @param unsent notices that Kafka may not have yet
 * @param sent how many notices came before those
 */
public record ProjectState(
        String name,
        long sequence,
        long revision,
        long coldRevision,
        long changedAt,
        List<StoredSample> samples,
        StoredSettings settings,
        Map<String, Notice.Receipt> receipts,
        List<Notice.Receipt> setAside,
        List<Epoch> epochs,
        List<Epoch> history,
        Map<String, Boolean> placed,
        List<ProjectEvent.Failed> failures,
        List<Notice> unsent,
        long sent) {

    /** Takes the records that name no valid project, so that their rejections are in the journal too. */
    public static final String UNADDRESSED = "_unaddressed";

    private static final int HISTORY = 100;

    public static ProjectState empty(String name) {
        return new ProjectState(
                name,
                0,
                0,
                0,
                0,
                List.of(),
                StoredSettings.NONE,
                Map.of(),
                List.of(),
                List.of(),
                List.of(),
                Map.of(),
                List.of(),
                List.of(),
                0);
    }

    public Optional<Epoch> currentEpoch() {
        return last(epochs);
    }

    public int nextEpochNumber() {
        return last(history).map(Epoch::number).orElse(0) + 1;
    }

    public Optional<ProjectEvent.Failed> lastFailure() {
        return last(failures);
    }

    public Map<String, Integer> cellsByModality() {
        return samples.stream()
                .collect(Collectors.toMap(StoredSample::modality, StoredSample::cells, Integer::sum, TreeMap::new));
    }

    /** The samples that an epoch was not fitted on. */
    public List<StoredSample> samplesAfter(Epoch epoch) {
        Set<String> fitted = new HashSet<>(epoch.sampleFiles());
        return samples.stream()
                .filter(sample -> !fitted.contains(sample.file()))
                .toList();
    }

    public ProjectState after(ProjectEvent event) {
        Draft next = new Draft(this);
        if (event instanceof ProjectEvent.Accepted accepted) {
            next.change(accepted.receipt(), !accepted.settings().equals(settings));
            next.samples = plus(samples, accepted.samples());
            next.settings = accepted.settings();
        } else if (event instanceof ProjectEvent.Retracted retracted) {
            next.change(retracted.receipt(), true);
            next.samples = samples.stream()
                    .filter(sample -> !sample.name().equals(retracted.receipt().sample()))
                    .toList();
            Set<String> left = next.samples.stream().map(StoredSample::file).collect(Collectors.toSet());
            next.epochs = epochs.stream()
                    .filter(epoch -> left.containsAll(epoch.sampleFiles()))
                    .toList();
        } else if (event instanceof ProjectEvent.Answered answered) {
            next.answer(answered.receipt());
        } else if (event instanceof ProjectEvent.SetAside aside) {
            next.answer(aside.receipt());
            next.setAside = plus(setAside, List.of(aside.receipt()));
        } else if (event instanceof ProjectEvent.Released released) {
            next.setAside = setAside.stream()
                    .filter(receipt -> !receipt.id().equals(released.id()))
                    .toList();
        } else if (event instanceof ProjectEvent.Discarded discarded) {
            next.epochs = epochs.stream()
                    .filter(epoch -> epoch.number() != discarded.epoch())
                    .toList();
            next.coldRevision = next.epochs.contains(currentEpoch().orElseThrow()) ? coldRevision : revision;
        } else if (event instanceof ProjectEvent.Placed done) {
            next.placed = new HashMap<>(placed);
            done.sampleFiles().forEach(file -> next.placed.put(file, done.novel()));
            next.tell(done.notice());
        } else if (event instanceof ProjectEvent.Published published) {
            next.publish(published.epoch(), published.kept());
        } else if (event instanceof ProjectEvent.Failed failed && failed.revision() == revision) {
            next.failures = plus(failures, List.of(failed));
            next.tell(new Notice.FitFailed(Json.VERSION, name, failed.reason(), failed.time()));
        } else if (event instanceof ProjectEvent.NoticesSent confirmed && confirmed.total() > sent) {
            next.unsent = List.copyOf(unsent.subList((int) (confirmed.total() - sent), unsent.size()));
            next.sent = confirmed.total();
        }
        return next.build();
    }

    private static <T> Optional<T> last(List<T> items) {
        return items.isEmpty() ? Optional.empty() : Optional.of(items.get(items.size() - 1));
    }

    private static <T> List<T> plus(List<T> items, List<? extends T> more) {
        return Stream.concat(items.stream(), more.stream()).toList();
    }

    private static <T> List<T> latest(List<T> items, int count) {
        return List.copyOf(items.subList(Math.max(0, items.size() - count), items.size()));
    }

    /** A state while one event changes it. */
    private static final class Draft {
        final String name;
        final long sequence;
        long revision;
        long coldRevision;
        long changedAt;
        List<StoredSample> samples;
        StoredSettings settings;
        Map<String, Notice.Receipt> receipts;
        List<Notice.Receipt> setAside;
        List<Epoch> epochs;
        List<Epoch> history;
        Map<String, Boolean> placed;
        List<ProjectEvent.Failed> failures;
        List<Notice> unsent;
        long sent;

        Draft(ProjectState state) {
            name = state.name;
            sequence = state.sequence + 1;
            setAside = state.setAside;
            revision = state.revision;
            coldRevision = state.coldRevision;
            changedAt = state.changedAt;
            samples = state.samples;
            settings = state.settings;
            receipts = state.receipts;
            epochs = state.epochs;
            history = state.history;
            placed = state.placed;
            failures = state.failures;
            unsent = state.unsent;
            sent = state.sent;
        }

        void change(Notice.Receipt receipt, boolean cold) {
            revision++;
            coldRevision = cold ? revision : coldRevision;
            changedAt = receipt.time();
            failures = List.of();
            answer(receipt);
        }

        void answer(Notice.Receipt receipt) {
            receipts = new LinkedHashMap<>(receipts);
            receipts.putIfAbsent(receipt.id(), receipt);
            tell(receipt);
        }

        void publish(Epoch epoch, int kept) {
            epochs = latest(plus(epochs, List.of(epoch)), kept);
            history = latest(plus(history, List.of(epoch)), HISTORY);
            placed = new HashMap<>(placed);
            epoch.sampleFiles().forEach(placed::remove);
            failures = List.of();
            Set<String> fitted = new HashSet<>(epoch.sampleFiles());
            List<String> names = samples.stream()
                    .filter(sample -> fitted.contains(sample.file()))
                    .map(StoredSample::name)
                    .distinct()
                    .toList();
            tell(new Notice.EpochPublished(
                    Json.VERSION,
                    name,
                    epoch.number(),
                    epoch.settled(),
                    epoch.verdict(),
                    epoch.cells(),
                    names,
                    epoch.publishedAt()));
        }

        void tell(Notice notice) {
            unsent = plus(unsent, List.of(notice));
        }

        ProjectState build() {
            return new ProjectState(
                    name,
                    sequence,
                    revision,
                    coldRevision,
                    changedAt,
                    samples,
                    settings,
                    receipts,
                    setAside,
                    epochs,
                    history,
                    placed,
                    failures,
                    unsent,
                    sent);
        }
    }
}
