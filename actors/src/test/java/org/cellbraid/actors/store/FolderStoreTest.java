package org.cellbraid.actors.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.cellbraid.solvers.jobs.ArrayStore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderStoreTest {
    @TempDir
    Path folder;

    /** As when a new epoch releases a basis while a placement or an export still stores coordinates under it. */
    @Test
    void writingWhileTheFolderIsReleasedFailsNothing() {
        ArrayStore store = new FolderStore(folder);
        CompletableFuture<Void> writing = CompletableFuture.runAsync(() ->
                IntStream.range(0, 2000).forEach(sample -> store.put("reduced/basis/" + sample, new int[] {sample})));
        while (!writing.isDone()) {
            store.remove("reduced/basis");
        }
        assertThat(writing).isCompleted();

        store.put("reduced/basis/last", new int[] {7});
        assertThat(store.require("reduced/basis/last", int[].class)).containsExactly(7);
    }
}
