package org.cellbraid.formats.text;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.cellbraid.solvers.input.BadInputException;

/** Turns whatever goes wrong while a user's file is read into one message that names the file. */
public final class Reading {
    @FunctionalInterface
    public interface Action<T> {
        T run() throws IOException;
    }

    private Reading() {}

    public static <T> T of(Object file, Action<T> action) {
        try {
            return action.run();
        } catch (BadInputException | CancellationException e) {
            throw e;
        } catch (NoSuchFileException e) {
            throw new BadInputException(e.getFile() + ": there is no such file", e);
        } catch (java.nio.file.AccessDeniedException e) {
            throw new BadInputException(e.getFile() + ": permission to read it is denied", e);
        } catch (IOException | RuntimeException e) {
            // Parsers report damage with exceptions of any type.
            String cause = Objects.requireNonNullElse(e.getMessage(), "it ends too soon");
            throw new BadInputException(file + ": the file is damaged or cut short (" + cause + ")", e);
        }
    }
}
