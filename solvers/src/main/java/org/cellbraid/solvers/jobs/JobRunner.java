package org.cellbraid.solvers.jobs;

import java.util.concurrent.Future;

/** Has tickets executed somewhere. Cancelling the future withdraws the job. */
@FunctionalInterface
public interface JobRunner {
    Future<?> submit(JobTicket ticket);
}
