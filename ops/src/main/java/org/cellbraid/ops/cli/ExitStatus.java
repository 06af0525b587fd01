package org.cellbraid.ops.cli;

import org.cellbraid.solvers.method.Verdict;

/** What the process exits with. */
final class ExitStatus {
    static final int DONE = 0;
    static final int FAILED = 1;
    static final int BAD_INPUT = 2;
    static final int NOT_ALIGNED = 3;

    private ExitStatus() {}

    static int ofVerdict(String verdict) {
        return verdict.equals(Verdict.ALIGNED.label()) ? DONE : NOT_ALIGNED;
    }
}
