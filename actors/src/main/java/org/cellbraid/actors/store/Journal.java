package org.cellbraid.actors.store;

import com.typesafe.config.Config;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.pekko.serialization.Serialization;
import org.cellbraid.actors.Tasks;
import org.cellbraid.messages.project.ProjectEvent;
import org.cellbraid.messages.project.ProjectState;
import org.cellbraid.solvers.input.BadInputException;
import org.jspecify.annotations.Nullable;

/** The database under Pekko Persistence, for what the plugin does not do: tables, syncing, and reading from outside. */
public final class Journal implements AutoCloseable {
    @FunctionalInterface
    private interface Action<T> {
        T run(Connection connection) throws SQLException, IOException;
    }

    private final Database database;
    /** Never interrupted, as callers may be: H2 closes its file on an interrupt. */
    private final ExecutorService thread =
            Executors.newSingleThreadExecutor(task -> new Thread(task, "cellbraid-journal"));
    /** Held open, which keeps H2 open. */
    private @Nullable Connection held;

    public Journal(StateFolder state, Config config) throws IOException {
        database = Database.of(state, config);
        try {
            run(connection -> {
                connection.setAutoCommit(false);
                execute(connection, database.schema());
                pair(connection, state);
                connection.setAutoCommit(true);
                return true;
            });
            sync();
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Under another journal the folder's files would pass for leftovers of a crash, and be deleted. */
    private void pair(Connection connection, StateFolder state) throws SQLException, IOException {
        String id = state.id();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("SELECT id FROM cellbraid_store");
                PreparedStatement insert = connection.prepareStatement("INSERT INTO cellbraid_store VALUES (?)")) {
            boolean paired = rows.next();
            if (paired ? !rows.getString(1).equals(id) : state.hasProjects()) {
                throw new BadInputException(
                        "%s is not the journal of %s; every node needs the same folder, and a backup is restored whole"
                                .formatted(database, state.root()));
            }
            if (!paired) {
                insert.setString(1, id);
                insert.execute();
            }
        }
    }

    public Config config() {
        return database.config();
    }

    /** Returns once every event written so far would survive a loss of power. H2 does not sync on commit. */
    public void sync() throws IOException {
        if (database.embedded()) {
            run(connection -> execute(connection, "CHECKPOINT SYNC"));
        }
    }

    /** How many events each project has. */
    public Map<String, Long> sequences() throws IOException {
        return run(connection -> {
            try (Statement statement = connection.createStatement();
                    ResultSet rows = statement.executeQuery(
                            "SELECT \"persistence_id\", MAX(\"sequence_number\") FROM \"event_journal\" GROUP BY \"persistence_id\"")) {
                Map<String, Long> sequences = new TreeMap<>();
                while (rows.next()) {
                    sequences.put(rows.getString(1), rows.getLong(2));
                }
                return sequences;
            }
        });
    }

    /** A project's state, read without the project: it may be on another node, and its state too large to send. */
    public ProjectState replay(String project, Serialization serialization) throws IOException {
        return run(connection -> {
            try (PreparedStatement query = connection.prepareStatement(
                    "SELECT \"event_payload\", \"event_ser_id\", \"event_ser_manifest\" FROM \"event_journal\" WHERE \"persistence_id\" = ? ORDER BY \"sequence_number\"")) {
                query.setString(1, project);
                ResultSet rows = query.executeQuery();
                ProjectState state = ProjectState.empty(project);
                while (rows.next()) {
                    state = state.after((ProjectEvent) serialization
                            .deserialize(rows.getBytes(1), rows.getInt(2), rows.getString(3))
                            .get());
                }
                return state;
            }
        });
    }

    private static boolean execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return statement.execute(sql);
        }
    }

    private <T> T run(Action<T> action) throws IOException {
        try {
            return Tasks.start(thread, () -> action.run(connection())).join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof BadInputException refusal) {
                throw refusal;
            }
            throw new IOException(
                    "The journal " + database + " cannot be used: "
                            + Tasks.cause(e).getMessage(),
                    e);
        }
    }

    /** A full disk closes H2, and PostgreSQL may have been restarted. */
    private Connection connection() throws SQLException {
        if (held == null || !isAlive(held)) {
            held = database.connect();
        }
        return held;
    }

    private static boolean isAlive(Connection connection) {
        try {
            execute(connection, Database.PROBE);
            return true;
        } catch (SQLException e) {
            return false;
        }
    }

    @Override
    public void close() throws IOException {
        try {
            if (held != null) {
                run(connection -> {
                    connection.close();
                    return true;
                });
            }
        } finally {
            thread.shutdown();
        }
    }
}
