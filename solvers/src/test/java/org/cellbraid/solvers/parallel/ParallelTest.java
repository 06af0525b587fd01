package org.cellbraid.solvers.parallel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ParallelTest {
    @Property(tries = 30, seed = "1")
    void nestedLoopsRunEveryItemOnce(@ForAll @IntRange(max = 20) int outer, @ForAll @IntRange(max = 50) int inner) {
        int[] runs = new int[outer * inner];

        Parallel.forEach(outer, i -> Parallel.forEach(inner, j -> runs[i * inner + j]++));

        assertThat(Arrays.stream(runs).filter(count -> count != 1)).isEmpty();
    }

    @Test
    void aFailureReachesTheCallerAsItIs() {
        assertThatThrownBy(() -> Parallel.forEach(4, i -> Parallel.forEach(4, j -> Objects.checkIndex(i * j, 9))))
                .isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void interruptingTheCallerEndsLoopsOnOtherThreadsToo() throws InterruptedException {
        CountDownLatch running = new CountDownLatch(Math.min(2, Parallel.cores()));
        FutureTask<Void> endless = new FutureTask<>(
                () -> Parallel.forEach(2, item -> {
                    running.countDown();
                    while (true) {
                        Parallel.forEach(3, inner -> Thread.onSpinWait());
                    }
                }),
                null);
        Thread caller = new Thread(endless);
        caller.start();
        running.await();

        caller.interrupt();

        assertThatThrownBy(() -> endless.get(1, TimeUnit.MINUTES)).hasRootCauseInstanceOf(CancellationException.class);
    }
}
