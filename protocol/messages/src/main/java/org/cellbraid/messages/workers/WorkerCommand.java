package org.cellbraid.messages.workers;

import org.apache.pekko.actor.typed.ActorRef;
import org.cellbraid.messages.Message;
import org.cellbraid.solvers.jobs.JobTicket;

/** What a worker is told. A job's arrays stay in the project's store. */
public interface WorkerCommand extends Message {
    record Run(String project, JobTicket ticket, int attempt, ActorRef<JobOutcome> replyTo) implements WorkerCommand {}

    record Cancel(String key) implements WorkerCommand {}
}
