package org.cellbraid.actors;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import org.cellbraid.actors.projects.ProjectClient;
import org.cellbraid.actors.store.Journal;
import org.cellbraid.actors.store.ProjectFolder;
import org.cellbraid.actors.store.StateFolder;
import org.cellbraid.messages.kafka.Notice;
import org.cellbraid.messages.kafka.Request;
import org.cellbraid.messages.project.ProjectCommand;
import org.cellbraid.messages.project.ProjectState;
import org.cellbraid.messages.status.ProjectStatus;

/** The projects as seen from outside: their statuses are read from their folders, so that none has to be in memory. */
public record ProjectDirectory(StateFolder state, Journal journal, ProjectClient projects) {

    public List<ProjectStatus> statuses() {
        return state.statuses().stream()
                .filter(status -> Request.isProjectName(status.name()))
                .toList();
    }

    public Optional<ProjectStatus> status(String name) throws IOException {
        if (!Request.isProjectName(name)) {
            return Optional.empty();
        }
        ProjectFolder folder = state.project(name);
        Optional<ProjectStatus> status = folder.status();
        if (status.isPresent() || !Files.isDirectory(folder.root())) {
            return status;
        }
        // A project whose status file is damaged, or was lost in a crash, must not pass for unknown.
        projects.tell(name, new ProjectCommand.Wake());
        projects.await(name, replyTo -> new ProjectCommand.LookUp("", "", replyTo));
        return folder.status();
    }

    /** The latest rejections of records that named no valid project. */
    public List<Notice.Receipt> unaddressedRejections() {
        return state.project(ProjectState.UNADDRESSED)
                .status()
                .map(ProjectStatus::rejections)
                .orElse(List.of());
    }

    /** Asks a known project for a settled epoch, and returns the revision that it will cover. */
    public long settle(String project) throws IOException {
        return projects.await(project, ProjectCommand.Settle::new).revision();
    }

    /** Wakes each project that has work left, or whose status file a crash or a replaced node left unlike the journal. */
    void wakeUnfinished() throws IOException {
        journal.sequences().forEach((name, sequence) -> {
            if (state.project(name)
                    .status()
                    .filter(status -> !status.busy() && status.sequence() == sequence)
                    .isEmpty()) {
                projects.tell(name, new ProjectCommand.Wake());
            }
        });
    }
}
