package org.cellbraid.actors.projects;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.javadsl.AskPattern;
import org.apache.pekko.cluster.sharding.typed.ShardingEnvelope;
import org.cellbraid.messages.project.ProjectCommand;
import org.cellbraid.messages.project.Standing;

/** Asks projects from outside the actors, on whichever node they are. */
public record ProjectClient(ActorRef<ShardingEnvelope<ProjectCommand>> projects, ActorSystem<?> system) {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    public Standing await(String project, Function<ActorRef<Standing>, ProjectCommand> command) throws IOException {
        CompletionStage<Standing> answer = AskPattern.ask(
                projects,
                replyTo -> new ShardingEnvelope<>(project, command.apply(replyTo)),
                PATIENCE,
                system.scheduler());
        try {
            return answer.toCompletableFuture().join();
        } catch (CompletionException e) {
            throw new IOException("project " + project + " does not answer", e);
        }
    }

    public void tell(String project, ProjectCommand command) {
        projects.tell(new ShardingEnvelope<>(project, command));
    }
}
