package org.cellbraid.actors;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.cellbraid.formats.store.DamagedFileException;
import org.cellbraid.solvers.input.BadInputException;
import scala.concurrent.ExecutionContextExecutor;

/** Blocking work off the actors' threads. */
public final class Tasks {
    private static final int LONGEST_REASON = 2_000;

    private Tasks() {}

    @FunctionalInterface
    public interface Chore {
        void run() throws IOException;
    }

    /** Does the chore now and after each pause, whether or not it fails, for as long as the actors run. */
    public static void every(ActorSystem<?> system, Duration pause, Chore chore, Consumer<Exception> onFailure) {
        Runnable guarded = () -> {
            try {
                chore.run();
            } catch (IOException | RuntimeException e) {
                onFailure.accept(e);
            }
        };
        system.scheduler().scheduleWithFixedDelay(Duration.ZERO, pause, guarded, dispatcher(system, "io"));
    }

    /** One of the bounded dispatchers under {@code cellbraid.dispatchers}. */
    public static ExecutionContextExecutor dispatcher(ActorSystem<?> system, String name) {
        return system.dispatchers().lookup(DispatcherSelector.fromConfig("cellbraid.dispatchers." + name));
    }

    /** Runs the work. Cancelling the result interrupts it, and errors fail the result instead of the process. */
    public static <T> CompletableFuture<T> start(Executor executor, Callable<T> work) {
        CompletableFuture<T> result = new CompletableFuture<>();
        FutureTask<T> task = new FutureTask<>(work) {
            @Override
            protected void set(T value) {
                super.set(value);
                result.complete(value);
            }

            @Override
            protected void setException(Throwable failure) {
                super.setException(failure);
                result.completeExceptionally(failure);
            }
        };
        var unused = result.whenComplete((value, failure) -> task.cancel(true));
        executor.execute(task);
        return result;
    }

    /** The failure itself, without the wrappers that futures add. */
    public static Throwable cause(Throwable failure) {
        boolean wrapper = failure instanceof CompletionException || failure instanceof ExecutionException;
        return wrapper && failure.getCause() != null ? cause(failure.getCause()) : failure;
    }

    /** A failure in words for the user. */
    public static String describe(Throwable failure) {
        Throwable cause = cause(failure);
        boolean explains = cause instanceof BadInputException
                || cause instanceof DamagedFileException
                || cause instanceof Watchdog.Stopped
                || cause.getClass() == IOException.class;
        return cause instanceof UncheckedIOException unchecked
                ? describe(requireNonNull(unchecked.getCause()))
                : explains ? String.valueOf(cause.getMessage()) : cause.toString();
    }

    /** A reason that may quote a user's bytes, as one short line of valid text for the journal and the log. */
    public static String brief(String reason) {
        return reason.substring(0, Math.min(reason.length(), LONGEST_REASON)).replaceAll("[\\p{Cc}\\p{Cs}]", " ");
    }
}
