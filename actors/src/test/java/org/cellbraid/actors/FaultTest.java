package org.cellbraid.actors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.cellbraid.formats.text.UserFiles;
import org.junit.jupiter.api.Test;

class FaultTest {
    @Test
    void aFaultOfTheMachineIsAnOutageEvenWhenAReaderBlamesTheFile() {
        for (IOException fault : List.of(
                new IOException("Input/output error"),
                new FileSystemException("a", null, "No space left on device"),
                new FileNotFoundException("a (Too many open files)"))) {
            assertThatThrownBy(() -> UserFiles.read("a", () -> {
                        throw new IllegalStateException(fault);
                    }))
                    .matches(failure -> Fault.of(failure) == Fault.OUTAGE);
        }
    }

    @Test
    void aFileThatEndsTooSoonIsTheInputsFault() {
        assertThatThrownBy(() -> UserFiles.read("Input/output error", () -> {
                    throw new EOFException();
                }))
                .matches(failure -> Fault.of(failure) == Fault.INPUT);
    }

    @Test
    void aStopFromOutsideNeverCounts() {
        assertThat(Fault.of(new CompletionException(new CancellationException())))
                .isEqualTo(Fault.OUTAGE);
        assertThat(Fault.of(new ExecutionException(new ArithmeticException()))).isEqualTo(Fault.OWN);
    }

    @Property(seed = "1", tries = 200)
    void aBriefReasonIsOneLineOfValidText(
            @ForAll List<@net.jqwik.api.constraints.CharRange(from = 0, to = '\uffff') Character> text) {
        String brief = Tasks.brief(text.stream().map(String::valueOf).collect(Collectors.joining()));
        assertThat(new String(brief.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8))
                .isEqualTo(brief)
                .doesNotContain("\n");
    }
}
