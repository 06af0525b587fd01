package org.cellbraid.it.faults;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.cellbraid.actors.store.Folders;
import org.cellbraid.it.Cli;
import org.cellbraid.it.RunningService;

/** A PostgreSQL server of the test's own, on a free loopback port. */
final class Postgres implements AutoCloseable {
    static final String PASSWORD = "journal-secret-1234";

    private final int port = RunningService.freePort();
    private final Path folder = Files.createTempDirectory("cellbraid-postgres");

    Postgres() throws IOException {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
        Files.writeString(folder.resolve("password"), PASSWORD);
        run("initdb", "-D", "data", "-U", "cellbraid", "--pwfile", "password", "-A", "scram-sha-256", "--no-sync");
        start();
    }

    String url() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres";
    }

    void start() {
        run("pg_ctl", "-D", "data", "-l", "log", "-w", "-o", "-h 127.0.0.1 -k '' -p " + port, "start");
    }

    void stop() {
        run("pg_ctl", "-D", "data", "-m", "immediate", "stop");
    }

    private void run(String program, String... arguments) {
        // It refuses to run as root, and Debian keeps its programs off the path.
        List<String> words = new ArrayList<>(
                System.getProperty("user.name").equals("root")
                        ? List.of("runuser", "-u", "postgres", "--")
                        : List.of());
        words.add(Folders.list(Path.of("/usr/lib/postgresql")).stream()
                .findAny()
                .map(version -> version.resolve("bin").resolve(program).toString())
                .orElse(program));
        words.addAll(List.of(arguments));
        Cli.run(new ProcessBuilder(words).directory(folder.toFile())).expect(0);
    }

    @Override
    public void close() {
        stop();
        Folders.delete(folder);
    }
}
