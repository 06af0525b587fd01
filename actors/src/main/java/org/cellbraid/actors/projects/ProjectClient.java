package org.cellbraid.actors.projects;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.javadsl.AskPattern;
import org.cellbraid.messages.project.ProjectCommand;
import org.cellbraid.messages.project.ProjectState;

/** Asks projects from outside the actors. */
public record ProjectClient(ActorRef<ProjectCommand.Addressed> projects, ActorSystem<?> system) {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    public ProjectState await(String project, Function<ActorRef<ProjectState>, ProjectCommand> command)
            throws IOException {
        CompletionStage<ProjectState> answer = AskPattern.ask(
                projects,
                replyTo -> new ProjectCommand.Addressed(project, command.apply(replyTo)),
                PATIENCE,
                system.scheduler());
        try {
            return answer.toCompletableFuture().join();
        } catch (CompletionException e) {
            throw new IOException("Project " + project + " does not answer", e);
        }
    }

    public void wake(String project) {
        projects.tell(new ProjectCommand.Addressed(project, new ProjectCommand.Wake()));
    }
}
