package org.cellbraid.ops.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;

/** Writes the completion script for Bash and Zsh, when the archive is built. */
public final class Completion {
    private Completion() {}

    public static void main(String[] file) throws IOException {
        Files.writeString(Path.of(file[0]), AutoComplete.bash("cellbraid", Main.commandLine(new String[0])));
    }
}
