package org.cellbraid.ops.cli;

import java.util.List;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.cellbraid.solvers.jobs.Progress;
import org.jspecify.annotations.Nullable;

/** Shows the stages on standard error: a bar on a terminal, and a plain line for each elsewhere. */
final class ConsoleProgress implements Progress, AutoCloseable {
    /** The launcher sets it, since Java 17 cannot ask whether standard error alone is a terminal. */
    static final boolean ON_TERMINAL = Boolean.getBoolean("cellbraid.terminal");

    private final @Nullable ProgressBar bar = ON_TERMINAL
            ? new ProgressBarBuilder()
                    .setTaskName("align")
                    .setInitialMax(Stage.values().length)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(200)
                    .setMaxRenderedLength(79)
                    .hideEta()
                    .continuousUpdate()
                    .clearDisplayOnFinish()
                    .build()
            : null;

    @Override
    public void begin(Stage stage) {
        int done = List.of(Stage.values()).indexOf(stage);
        if (bar != null) {
            bar.stepTo(done).setExtraMessage(stage.label());
        } else {
            System.err.println("[" + (done + 1) + "/" + Stage.values().length + "] " + stage.label());
        }
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
        }
    }
}
