package org.cellbraid.solvers.jobs;

/**
 * A problem and how to solve it. A job and its result may be written to disk and read on another machine, so both are
 * records of plain data: numbers, text, enums, arrays, lists and other such records. Running one twice does no harm.
 */
public interface Job<R> {
    JobKind kind();

    Class<R> resultType();

    R run();
}
