package org.cellbraid.actors;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.SupervisorStrategy;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/** How every long-lived actor comes back after a failure. */
public final class Supervision {
    public static final Duration LEAST_BACKOFF = Duration.ofMillis(500);
    public static final Duration MOST_BACKOFF = Duration.ofSeconds(15);
    public static final double JITTER = 0.2;

    private Supervision() {}

    /** Restarts the actor with a growing delay, and counts each restart under its name. */
    public static <T> Behavior<T> withBackoff(String name, ServiceMetrics metrics, Supplier<Behavior<T>> actor) {
        AtomicBoolean started = new AtomicBoolean();
        return Behaviors.supervise(Behaviors.<T>setup(context -> {
                    metrics.restarted(name, started.getAndSet(true) ? 1 : 0);
                    return actor.get();
                }))
                .onFailure(SupervisorStrategy.restartWithBackoff(LEAST_BACKOFF, MOST_BACKOFF, JITTER));
    }
}
