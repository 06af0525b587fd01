package org.cellbraid.messages.project;

import org.apache.pekko.actor.typed.ActorRef;
import org.cellbraid.messages.Message;

/** What a project is asked. */
public interface ProjectCommand extends Message {
    /**
     * Answers a request or, if its id is known, repeats that answer.
     *
     * @param retried the id of the request, set aside before, that this one takes the place of; or empty
     */
    record Decide(String id, String sample, Intent intent, String retried, ActorRef<Standing> replyTo)
            implements ProjectCommand {}

    record LookUp(String id, String sample, ActorRef<Standing> replyTo) implements ProjectCommand {}

    /** Asks for a settled epoch that covers the revision in the reply. */
    record Settle(ActorRef<Standing> replyTo) implements ProjectCommand {}

    /** Has the project check its epochs' files, and replace those that are damaged. */
    record Inspect() implements ProjectCommand {}

    /** Brings the project into memory, where it takes up any work that is left. */
    record Wake() implements ProjectCommand {}

    /** Ends a project that has asked to leave memory, or that moves to another node. */
    record Stop() implements ProjectCommand {}
}
