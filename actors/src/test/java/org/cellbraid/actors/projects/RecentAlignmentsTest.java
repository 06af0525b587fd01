package org.cellbraid.actors.projects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.cellbraid.messages.project.Epoch;
import org.cellbraid.messages.project.StoredSample;
import org.cellbraid.messages.project.StoredSettings;
import org.junit.jupiter.api.Test;

class RecentAlignmentsTest {
    private final RecentAlignments recent = new RecentAlignments();
    private final AtomicInteger made = new AtomicInteger();

    @Test
    void anAlignmentIsMadeAgainOnlyForAnotherModelOrOtherSamples() throws IOException {
        get("first", "a");
        get("first", "a");
        assertThat(made).hasValue(1);
        get("first", "a", "b");
        get("second", "a", "b");
        assertThat(made).hasValue(3);
    }

    @Test
    void aFailureIsThrownAsItIsAndNotKept() throws IOException {
        IOException failure = new NoSuchFileException("first");
        assertThatThrownBy(() -> recent.get(epoch("first"), List.of(), () -> {
                    throw failure;
                }))
                .isSameAs(failure);
        get("first");
        assertThat(made).hasValue(1);
    }

    private void get(String model, String... samples) throws IOException {
        recent.get(
                epoch(model),
                Stream.of(samples)
                        .map(name -> new StoredSample(name, "rna", name, "", 1, 0, 1, List.of(), 0))
                        .toList(),
                () -> {
                    made.incrementAndGet();
                    return null;
                });
    }

    private static Epoch epoch(String model) {
        return new Epoch(1, true, 1, model, List.of(), List.of(), StoredSettings.NONE, null);
    }
}
