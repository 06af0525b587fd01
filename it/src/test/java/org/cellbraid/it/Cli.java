package org.cellbraid.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs the packaged program through its launcher, as a user does. */
public final class Cli {
    public static final Path ROOT = Path.of(System.getProperty("cellbraid.root"));

    public record Run(int status, String out, String err) {
        /** Fails the test, with the program's own words, unless it exited with this status. */
        public Run expect(int expected) {
            assertThat(status)
                    .as("exit status; the program said:%n%s%s", out, err)
                    .isEqualTo(expected);
            return this;
        }

        public JsonNode json() {
            return Tables.json(out);
        }
    }

    private Cli() {}

    public static ProcessBuilder command(Object... arguments) {
        List<String> words = new ArrayList<>(List.of(ROOT.resolve("cellbraid").toString()));
        Arrays.stream(arguments)
                .flatMap(word -> word instanceof List<?> list ? list.stream() : Stream.of(word))
                .map(String::valueOf)
                .forEach(words::add);
        return new ProcessBuilder(words);
    }

    /** An argument that is a list stands for its elements. */
    public static Run run(Object... arguments) {
        return run(command(arguments));
    }

    public static Run run(ProcessBuilder command) {
        try {
            Path out = Files.createTempFile("cellbraid-test", ".out");
            Path err = Files.createTempFile("cellbraid-test", ".err");
            Process process = command.redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start();
            try {
                assertThat(process.waitFor(15, TimeUnit.MINUTES))
                        .as("%s ends", command.command())
                        .isTrue();
                return new Run(process.exitValue(), Files.readString(out), Files.readString(err));
            } finally {
                process.destroyForcibly();
                Files.delete(out);
                Files.delete(err);
            }
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
