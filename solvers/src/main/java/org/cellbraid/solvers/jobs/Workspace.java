package org.cellbraid.solvers.jobs;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.cellbraid.solvers.parallel.Parallel;

/** Where an alignment runs: who does its jobs, where its arrays are kept, and who hears of its progress. */
public record Workspace(JobRunner runner, ArrayStore store, Progress progress) {
    private static final ExecutorService LOCAL_WORKERS = Executors.newFixedThreadPool(Parallel.cores(), task -> {
        Thread thread = new Thread(task, "cellbraid-worker");
        thread.setDaemon(true);
        return thread;
    });

    /** Threads and memory of this process. */
    public static Workspace local(Progress progress) {
        ArrayStore store = new MemoryStore();
        return new Workspace(ticket -> LOCAL_WORKERS.submit(() -> ticket.execute(store)), store, progress);
    }

    public <R> R run(Job<R> job) {
        return runAll(List.of(job)).get(0);
    }

    /** Runs the jobs side by side and waits for them. If one fails or the caller is interrupted, all are withdrawn. */
    public <R> List<R> runAll(List<? extends Job<R>> jobs) {
        List<JobTicket> tickets = new ArrayList<>();
        List<Future<?>> running = new ArrayList<>();
        try {
            for (Job<R> job : jobs) {
                JobTicket ticket = new JobTicket(job.kind(), job.getClass().getName(), "jobs/" + UUID.randomUUID());
                tickets.add(ticket);
                store.put(ticket.key(), job);
                running.add(runner.submit(ticket));
            }
            List<R> results = new ArrayList<>();
            for (int i = 0; i < jobs.size(); i++) {
                running.get(i).get();
                results.add(
                        store.require(tickets.get(i).resultKey(), jobs.get(i).resultType()));
            }
            return results;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The alignment was cancelled");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e.getCause());
        } finally {
            running.forEach(job -> job.cancel(true));
            for (JobTicket ticket : tickets) {
                store.remove(ticket.key());
                store.remove(ticket.resultKey());
            }
        }
    }
}
