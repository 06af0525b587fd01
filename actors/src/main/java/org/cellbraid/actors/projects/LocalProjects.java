package org.cellbraid.actors.projects;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;
import org.apache.pekko.cluster.sharding.typed.ShardingEnvelope;
import org.cellbraid.actors.Supervision;
import org.cellbraid.messages.project.ProjectCommand;

/** Holds the projects of a single machine: starts one at its first message, and lets it go when it asks to. */
public final class LocalProjects extends AbstractBehavior<ShardingEnvelope<ProjectCommand>> {
    private record Leave() implements ProjectCommand {}

    private record Left() implements ProjectCommand {}

    private final Project.Parts parts;
    private final Map<String, ActorRef<ProjectCommand>> running = new HashMap<>();

    /** What has come for each project since it was told to stop. */
    private final Map<String, List<ProjectCommand>> leaving = new HashMap<>();

    public static Behavior<ShardingEnvelope<ProjectCommand>> create(Project.Parts parts) {
        return Supervision.withBackoff(
                "project", parts.metrics(), () -> Behaviors.setup(context -> new LocalProjects(context, parts)));
    }

    private LocalProjects(ActorContext<ShardingEnvelope<ProjectCommand>> context, Project.Parts parts) {
        super(context);
        this.parts = parts;
    }

    @Override
    public Receive<ShardingEnvelope<ProjectCommand>> createReceive() {
        return newReceiveBuilder().onAnyMessage(this::onCommand).build();
    }

    private Behavior<ShardingEnvelope<ProjectCommand>> onCommand(ShardingEnvelope<ProjectCommand> addressed) {
        String name = addressed.entityId();
        List<ProjectCommand> held = leaving.get(name);
        if (addressed.message() instanceof Left) {
            running.remove(name);
            leaving.remove(name);
            Objects.requireNonNullElse(held, List.<ProjectCommand>of())
                    .forEach(command -> project(name).tell(command));
        } else if (addressed.message() instanceof Leave) {
            if (held == null && running.containsKey(name)) {
                leaving.put(name, new ArrayList<>());
                project(name).tell(new ProjectCommand.Stop());
            }
        } else if (held != null) {
            held.add(addressed.message());
        } else {
            project(name).tell(addressed.message());
        }
        return this;
    }

    private ActorRef<ProjectCommand> project(String name) {
        ActorRef<ShardingEnvelope<ProjectCommand>> self = getContext().getSelf();
        return running.computeIfAbsent(name, unused -> {
            Consumer<ProjectCommand> tell = command -> self.tell(new ShardingEnvelope<>(name, command));
            Project.Home home =
                    new Project.Home("", () -> tell.accept(new Leave()), () -> tell.accept(new ProjectCommand.Wake()));
            ActorRef<ProjectCommand> project =
                    getContext().spawn(Project.create(name, parts, home), name, Project.DISPATCHER);
            getContext().watchWith(project, new ShardingEnvelope<>(name, new Left()));
            return project;
        });
    }
}
