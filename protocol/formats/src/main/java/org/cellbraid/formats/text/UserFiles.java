package org.cellbraid.formats.text;

import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.apache.commons.io.function.IOSupplier;
import org.cellbraid.formats.blocks.Refusal;
import org.cellbraid.formats.blocks.WriteFailure;
import org.cellbraid.solvers.input.BadInputException;

/** Turns whatever goes wrong while a user's file is read into one message that names the file. */
public final class UserFiles {

    private UserFiles() {}

    /** A cancellation, and a {@link WriteFailure}, pass through. */
    public static <T> T read(Object file, IOSupplier<T> action) {
        try {
            return action.get();
        } catch (IOException | RuntimeException e) {
            throw explain(file, e);
        } catch (StackOverflowError e) {
            throw explain(file, Refusal.damaged("its structure runs in a circle"));
        }
    }

    /** Parsers report damage with exceptions of any type, and wrap those that pass through them. */
    private static RuntimeException explain(Object file, Throwable failure) {
        Throwable cause = failure.getCause();
        if (failure instanceof ClosedChannelException || cause instanceof ClosedChannelException) {
            // An interrupt closes the channel that it meets.
            return new CancellationException("The work was cancelled");
        }
        if (failure instanceof BadInputException
                || failure instanceof CancellationException
                || failure instanceof WriteFailure) {
            return (RuntimeException) failure;
        }
        if (failure instanceof OutOfMemoryError error) {
            throw error;
        }
        if (failure instanceof NoSuchFileException missing) {
            return new BadInputException(missing.getFile() + ": there is no such file", failure);
        }
        if (failure instanceof AccessDeniedException denied) {
            return new BadInputException(denied.getFile() + ": permission to read it is denied", failure);
        }
        return cause != null ? explain(file, cause) : new BadInputException(file + ": " + describe(failure), failure);
    }

    private static String describe(Throwable failure) {
        String message = Objects.requireNonNullElse(failure.getMessage(), "it ends too soon");
        if (failure instanceof Refusal) {
            return message;
        }
        if (failure instanceof CharacterCodingException) {
            return "it is not UTF-8 text; save it with that encoding";
        }
        if (message.contains("datatype version")) {
            return "it is damaged, or in the newest HDF5 format, which cannot be read; save it without libver=\"latest\"";
        }
        return String.valueOf(Refusal.damaged(message).getMessage());
    }
}
