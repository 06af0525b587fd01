package org.cellbraid.actors;

import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.cellbraid.solvers.input.BadInputException;

/** Blocking work off the actors' threads. */
public final class Tasks {
    private Tasks() {}

    /** One of the bounded dispatchers under {@code cellbraid.dispatchers}. */
    public static Executor dispatcher(ActorSystem<?> system, String name) {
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
        return cause instanceof BadInputException ? String.valueOf(cause.getMessage()) : cause.toString();
    }
}
