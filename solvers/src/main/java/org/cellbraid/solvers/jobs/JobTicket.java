package org.cellbraid.solvers.jobs;

/** All that a worker is told of a job: where it lies in the store, and its type. */
public record JobTicket(JobKind kind, String type, String key) {
    public String resultKey() {
        return key + "-result";
    }

    /** Fetches the job, runs it and stores its result. */
    public void execute(ArrayStore store) {
        try {
            Job<?> job = store.require(
                    key, Class.forName(type, false, Job.class.getClassLoader()).asSubclass(Job.class));
            store.put(resultKey(), job.run());
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException("This version has no job of type " + type, e);
        }
    }
}
