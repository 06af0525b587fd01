package org.cellbraid.messages.project;

import java.util.List;
import org.apache.pekko.actor.typed.ActorRef;
import org.cellbraid.messages.Message;

/** What a project is asked. */
public interface ProjectCommand extends Message {
    /** A command and its project, as the actor that holds all projects takes them. */
    record Addressed(String project, ProjectCommand command) {}

    /** Adds samples whose files are stored and synced, and lays settings over the project's. */
    record Submit(
            String id,
            String sample,
            List<StoredSample> samples,
            StoredSettings settings,
            ActorRef<ProjectState> replyTo)
            implements ProjectCommand {}

    record Retract(String id, String sample, ActorRef<ProjectState> replyTo) implements ProjectCommand {}

    /** Records a rejection or, if the id is known, repeats that request's outcome. */
    record Reject(String id, String sample, String reason, ActorRef<ProjectState> replyTo) implements ProjectCommand {}

    /** Asks for a settled epoch that covers the revision in the reply. */
    record Settle(ActorRef<ProjectState> replyTo) implements ProjectCommand {}

    record GetState(ActorRef<ProjectState> replyTo) implements ProjectCommand {}

    /** Brings the project into memory, where it takes up any work that is left. */
    record Wake() implements ProjectCommand {}

    /** Ends a project that has asked to leave memory. */
    record Stop() implements ProjectCommand {}
}
