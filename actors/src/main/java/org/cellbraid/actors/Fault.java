package org.cellbraid.actors;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JacksonException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;
import org.cellbraid.formats.store.DamagedFileException;
import org.cellbraid.solvers.input.BadInputException;
import org.jspecify.annotations.Nullable;

/** Whose fault a failure is, which decides whether the work is refused, counted against, or simply done again. */
public enum Fault {
    /** The user's input cannot be used. */
    INPUT,
    /** A stored file is not what was written. */
    DAMAGE,
    /** The disk, the network or a service failed, or the work was stopped from outside. It never counts. */
    OUTAGE,
    /** The work itself threw, overran its time or ran out of memory. */
    OWN;

    /** Java tells these errors apart from those of a malformed file only by the system's words. */
    private static final Pattern MACHINE = Pattern.compile(
            "(?s)(.*: |.* \\()?(No space left on device|Dis[kc] quota exceeded|Input/output error|Too many open files( in system)?|Stale (NFS )?file handle|Read-only file system)\\)?");

    public static Fault of(Throwable failure) {
        Throwable cause = Tasks.cause(failure);
        if (cause instanceof UncheckedIOException unchecked) {
            return of(requireNonNull(unchecked.getCause()));
        }
        if (cause instanceof BadInputException) {
            return isOfTheMachine(cause) ? OUTAGE : INPUT;
        }
        if (cause instanceof DamagedFileException) {
            return DAMAGE;
        }
        boolean stopped = cause instanceof CancellationException || cause instanceof InterruptedException;
        return stopped || (cause instanceof IOException && !(cause instanceof JacksonException)) ? OUTAGE : OWN;
    }

    /** Whether the operating system reported a fault of its own, at any depth. */
    public static boolean isOfTheMachine(@Nullable Throwable failure) {
        return failure != null
                && ((failure instanceof IOException
                                && MACHINE.matcher(String.valueOf(failure.getMessage()))
                                        .matches())
                        || isOfTheMachine(failure.getCause()));
    }
}
