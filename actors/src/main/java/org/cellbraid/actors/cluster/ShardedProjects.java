package org.cellbraid.actors.cluster;

import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.cluster.sharding.typed.ShardingEnvelope;
import org.apache.pekko.cluster.sharding.typed.javadsl.ClusterSharding;
import org.apache.pekko.cluster.sharding.typed.javadsl.Entity;
import org.apache.pekko.cluster.sharding.typed.javadsl.EntityTypeKey;
import org.cellbraid.actors.projects.Project;
import org.cellbraid.messages.project.ProjectCommand;

/** Holds the projects of a cluster, each on one node at a time. */
public final class ShardedProjects {
    private static final EntityTypeKey<ProjectCommand> KEY = EntityTypeKey.create(ProjectCommand.class, "project");

    private ShardedProjects() {}

    public static ActorRef<ShardingEnvelope<ProjectCommand>> start(
            ActorSystem<?> system, String node, Project.Parts parts) {
        ClusterSharding sharding = ClusterSharding.get(system);
        return sharding.init(Entity.of(
                        KEY,
                        entity -> Behaviors.<ProjectCommand>setup(context -> {
                            String name = entity.getEntityId();
                            ActorRef<ProjectCommand> self = context.getSelf();
                            return Project.create(
                                    name,
                                    parts,
                                    new Project.Home(
                                            node,
                                            () -> entity.getShard().tell(new ClusterSharding.Passivate<>(self)),
                                            () -> sharding.entityRefFor(KEY, name)
                                                    .tell(new ProjectCommand.Wake())));
                        }))
                .withStopMessage(new ProjectCommand.Stop())
                .withEntityProps(Project.DISPATCHER));
    }
}
